// Package jvm starts Java, for the product and for its tests, so that it keeps to
// its folder and to loopback.
package jvm

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/mqlint/mqlint/runtime/loopback"
)

// JDK is the path of a java program, with its tools beside it.
type JDK string

// Find returns the JDK that is given as a folder or a java program, or else that of
// JAVA_HOME or PATH.
func Find(given string) (JDK, error) {
	java := cmp.Or(given, os.Getenv("JAVA_HOME"), "java")
	if info, err := os.Stat(java); err == nil && info.IsDir() && java != "java" {
		java = filepath.Join(java, "bin", "java")
	}
	found, err := exec.LookPath(java)
	if err == nil {
		found, err = filepath.EvalSymlinks(found)
	}
	if err == nil {
		found, err = filepath.Abs(found)
	}
	if err != nil {
		return "", fmt.Errorf("real ActiveMQ needs Java, and %s was not found: install a JDK and set JAVA_HOME, or put it on PATH", java)
	}
	if _, err := JDK(found).tool("javac"); err != nil {
		return "", err
	}
	return JDK(found), nil
}

func (j JDK) tool(name string) (string, error) {
	path, err := exec.LookPath(filepath.Join(filepath.Dir(string(j)), name))
	if err != nil {
		return "", fmt.Errorf("real ActiveMQ needs %s, which is not beside %s: install a full JDK and set JAVA_HOME", name, j)
	}
	return path, nil
}

// QuickStart are the flags that suit a JVM which lives for seconds.
var QuickStart = []string{"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC"}

var confined = []string{
	// Without performance data, a JVM that is killed leaves nothing in the system's temporary folder.
	"-XX:-UsePerfData", "-Djava.io.tmpdir=.",
	"-Djava.net.preferIPv4Stack=true", "-Djava.awt.headless=true", "-Duser.language=en", "-Djavax.xml.accessExternalDTD=",
	// With a hosts file Java asks no name server, whatever name it meets.
	"-Djdk.net.hosts.file=hosts",
	// Without these, IdGenerator opens a socket on every interface to draw a number.
	"-Dactivemq.idgenerator.hostname=localhost", "-Dactivemq.idgenerator.localport=1",
}

// Site is where Java runs: a folder of its own, and the jars and classes that it sees.
type Site struct {
	JDK       JDK
	Dir       string
	ClassPath []string
}

// Java returns a JVM that is yet to be started. args are its flags, its main class and
// that class's arguments.
func (s Site) Java(ctx context.Context, args ...string) (*exec.Cmd, error) {
	hostname, _ := os.Hostname()
	err := os.WriteFile(filepath.Join(s.Dir, "hosts"), []byte(loopback.Host+" localhost "+hostname+"\n"), 0o600)
	return s.command(ctx, string(s.JDK), slices.Concat(confined, args)), err
}

// Compile writes sources, by their file names, into the folder, and their classes into
// another. Where they name jakarta.jms, they get jmsPackage.
func (s Site) Compile(ctx context.Context, sources map[string][]byte, jmsPackage, classes string) error {
	// Inline concatenation spares every JVM the start-up of its method handles.
	args := []string{"-d", classes, "-proc:none", "-nowarn", "-encoding", "UTF-8", "-XDstringConcat=inline"}
	for name, text := range sources {
		if err := os.WriteFile(filepath.Join(s.Dir, name), bytes.ReplaceAll(text, []byte("jakarta.jms"), []byte(jmsPackage)), 0o600); err != nil {
			return err
		}
		args = append(args, name)
	}
	return s.Run(ctx, "javac", args...)
}

// Run runs one of the JDK's tools, and puts what it printed in the error.
func (s Site) Run(ctx context.Context, name string, args ...string) error {
	tool, err := s.JDK.tool(name)
	if err != nil {
		return err
	}
	flags := []string{"-J-XX:-UsePerfData"}
	for _, flag := range QuickStart {
		flags = append(flags, "-J"+flag)
	}
	if output, err := s.command(ctx, tool, append(flags, args...)).CombinedOutput(); err != nil {
		return errors.Join(fmt.Errorf("%s: %w", name, err), errors.New(strings.TrimSpace(string(output))))
	}
	return nil
}

// command passes the class path in the environment, which has more room than
// a command line. It leaves out the variables that could add agents or JMX.
func (s Site) command(ctx context.Context, program string, args []string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = s.Dir
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return name == "JAVA_TOOL_OPTIONS" || name == "_JAVA_OPTIONS" || name == "JDK_JAVA_OPTIONS"
	})
	cmd.Env = append(cmd.Env, "CLASSPATH="+strings.Join(s.ClassPath, string(os.PathListSeparator)))
	return cmd
}
