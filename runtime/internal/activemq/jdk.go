package activemq

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
)

// jdk is the path of a java program, with its tools beside it.
type jdk string

func findJDK(given string) (jdk, error) {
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
	if _, err := jdk(found).tool("javac"); err != nil {
		return "", err
	}
	return jdk(found), nil
}

func (j jdk) tool(name string) (string, error) {
	path, err := exec.LookPath(filepath.Join(filepath.Dir(string(j)), name))
	if err != nil {
		return "", fmt.Errorf("real ActiveMQ needs %s, which is not beside %s: install a full JDK and set JAVA_HOME", name, j)
	}
	return path, nil
}

// quickStart suits JVMs that live for seconds. Without performance data they
// leave nothing in the system's temporary folder when they are killed.
var quickStart = []string{"-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"}

// run runs one of the JDK's tools in dir.
func (j jdk) run(ctx context.Context, dir string, classPath []string, name string, args ...string) error {
	tool, err := j.tool(name)
	if err != nil {
		return err
	}
	var flags []string
	for _, flag := range quickStart {
		flags = append(flags, "-J"+flag)
	}
	output, err := command(ctx, dir, classPath, tool, append(flags, args...)).CombinedOutput()
	if err != nil {
		return errors.Join(fmt.Errorf("%s: %w", name, err), errors.New(strings.TrimSpace(string(output))))
	}
	return nil
}

// command passes the class path in the environment, which has more room than
// a command line. It leaves out the variables that could add agents or JMX.
func command(ctx context.Context, dir string, classPath []string, program string, args []string) *exec.Cmd {
	cmd := exec.CommandContext(ctx, program, args...)
	cmd.Dir = dir
	cmd.Env = slices.DeleteFunc(os.Environ(), func(variable string) bool {
		name, _, _ := strings.Cut(variable, "=")
		return name == "JAVA_TOOL_OPTIONS" || name == "_JAVA_OPTIONS" || name == "JDK_JAVA_OPTIONS"
	})
	cmd.Env = append(cmd.Env, "CLASSPATH="+strings.Join(classPath, string(os.PathListSeparator)))
	return cmd
}
