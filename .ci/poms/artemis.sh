# shellcheck shell=bash disable=SC2154
# What .ci/jars resolves for Artemis $version: the server, its Core JMS client
# and the OpenWire, AMQP, STOMP and MQTT protocols.

stand_ins() {
	case $version in
	2.57.0) echo openwire-protocol=2.55.0 ;;
	esac
}

managed_versions() { :; }

dependencies() {
	local name
	for name in server core-client commons jms-client {amqp,stomp,mqtt,openwire}-protocol; do
		artifact org.apache.artemis "artemis-$name" "$(module_version "$name")"
	done
	logging 2.0.17
}
