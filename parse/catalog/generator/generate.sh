#!/usr/bin/env bash
# Rewrites ../catalog.txt from the jars of each release in releases.txt.
# Needs JDK 17 and Maven.
set -euo pipefail
export LC_ALL=C.UTF-8

here=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
javac -d "$work/classes" "$here"/*.java

# Some constructors look up the local host; this keeps them off the network.
echo "127.0.0.1 localhost $(hostname)" >"$work/hosts"

# sample RELEASE JARS N reads one release in a JVM whose folder, memory,
# processors and user all depend on N. Merge drops defaults that vary with N.
sample() {
	local folder=$work/run-$1-$3
	mkdir "$folder"
	(cd "$folder" && java -XX:TieredStopAtLevel=1 -XX:+UseSerialGC \
		"-Xmx$((256 * $3))m" "-XX:ActiveProcessorCount=$((3 * $3))" \
		"-Duser.name=user$3" "-Duser.home=$folder" "-Djava.io.tmpdir=$folder" \
		"-Djdk.net.hosts.file=$work/hosts" -Dorg.slf4j.simpleLogger.defaultLogLevel=off \
		-cp "$work/classes" Sample "$2" "$work/classes.txt" "$3" "$work/$1.$3")
}

releases=()
folders=()
for release in $(grep -v '^#' "$here/releases.txt"); do
	releases+=("$release")
	folders+=("$("$here/../../../.ci/jars" "$release")")
done

cp "$here/classes.txt" "$work/classes.txt"
java -cp "$work/classes" ElementClasses "${folders[@]}" >>"$work/classes.txt"

for i in "${!releases[@]}"; do
	echo "reading ActiveMQ ${releases[i]}" >&2
	sample "${releases[i]}" "${folders[i]}" 1
	sample "${releases[i]}" "${folders[i]}" 2
done

java -cp "$work/classes" Merge "$work" "${releases[@]}" >"$work/catalog.txt"
mv "$work/catalog.txt" "$here/../catalog.txt"
