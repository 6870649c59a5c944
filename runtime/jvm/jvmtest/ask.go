package jvmtest

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

// Ask gives each input to a Java program that answers every argument of a request
// with one value. It skips the test unless MQLINT_ACTIVEMQ names the jars.
func Ask(t *testing.T, source string, inputs []string) []string {
	t.Helper()
	jars := os.Getenv("MQLINT_ACTIVEMQ")
	if jars == "" {
		t.Skip("MQLINT_ACTIVEMQ is not set")
	}
	program, err := Compile(t.TempDir(), jars, source)
	if err != nil {
		t.Fatal(err)
	}
	driver, err := program.Serve(strings.TrimSuffix(filepath.Base(source), ".java"))
	if err != nil {
		t.Fatal(err)
	}
	defer driver.Stop()
	var answers []string
	for batch := range slices.Chunk(inputs, 200) {
		some, err := driver.Call("read", batch...)
		if err != nil || len(some) != len(batch) {
			t.Fatalf("%d answers to %d inputs: %v", len(some), len(batch), err)
		}
		answers = append(answers, some...)
	}
	return answers
}
