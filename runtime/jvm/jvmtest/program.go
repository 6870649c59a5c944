// Package jvmtest lets tests compile small Java programs against real jars, and
// talk to them.
package jvmtest

import (
	"bytes"
	"cmp"
	_ "embed"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"

	"github.com/mqlint/mqlint/runtime/loopback"
)

//go:embed Requests.java
var requestsSource []byte

// Program is compiled Java, with a folder of its own to run in.
type Program struct{ home, classPath string }

// Compile compiles source files, and Requests.java with them, into home. Sources
// name jakarta.jms, which becomes javax.jms where the folder jars has that.
func Compile(home, jars string, sources ...string) (*Program, error) {
	p := &Program{home, home + string(os.PathListSeparator) + filepath.Join(jars, "*")}
	// With a hosts file Java asks no name server, whatever name it meets.
	hostname, _ := os.Hostname()
	files := map[string][]byte{"hosts": []byte(loopback.Host + " localhost " + hostname + "\n"), "Requests.java": requestsSource}
	jakarta, err := filepath.Glob(filepath.Join(jars, "jakarta.jms-api-3*"))
	if err := errors.Join(err, os.MkdirAll(home, 0o700)); err != nil {
		return nil, err
	}
	for _, source := range sources {
		text, err := os.ReadFile(source)
		if err != nil {
			return nil, err
		}
		if len(jakarta) == 0 {
			text = bytes.ReplaceAll(text, []byte("jakarta.jms"), []byte("javax.jms"))
		}
		files[filepath.Base(source)] = text
	}
	args := []string{"-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-proc:none", "-encoding", "UTF-8", "-cp", p.classPath, "-d", home}
	for name, text := range files {
		path := filepath.Join(home, name)
		if err := os.WriteFile(path, text, 0o600); err != nil {
			return nil, err
		}
		if filepath.Ext(name) == ".java" {
			args = append(args, path)
		}
	}
	return p, Run("javac", args...)
}

// Command returns a JVM that keeps to its folder and to loopback, and is not
// tuned. args are its flags, its main class and that class's arguments.
func (p *Program) Command(args ...string) *exec.Cmd {
	cmd := exec.Command("java", slices.Concat([]string{
		"-XX:-UsePerfData", "-Djava.net.preferIPv4Stack=true", "-Duser.language=en", "-Djava.io.tmpdir=" + p.home, "-Djdk.net.hosts.file=hosts",
		// Without these, IdGenerator opens a socket on every interface to draw a number.
		"-Dactivemq.idgenerator.hostname=localhost", "-Dactivemq.idgenerator.localport=1",
		"-Dorg.slf4j.simpleLogger.defaultLogLevel=" + cmp.Or(os.Getenv("MQLINT_BROKER_LOG"), "off"),
		"-cp", p.classPath,
	}, args)...)
	cmd.Dir, cmd.Stderr = p.home, os.Stderr
	return cmd
}

// Run runs a tool, and puts what it printed in the error.
func Run(name string, args ...string) error {
	if output, err := exec.Command(name, args...).CombinedOutput(); err != nil {
		return fmt.Errorf("%s: %w\n%s", name, err, output)
	}
	return nil
}
