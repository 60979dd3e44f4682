// Package testenv finds the outside programs that some tests need.
package testenv

import (
	"os"
	"os/exec"
	"testing"
)

// Full reports whether this is the full test, in which nothing may be skipped.
func Full() bool { return os.Getenv("STAGERUN_FULL_TEST") == "1" }

// Program gives the path of a program. If there is none it skips the test, or in the full test fails it.
func Program(t testing.TB, name string) string {
	t.Helper()
	path, err := exec.LookPath(name)
	if err != nil && Full() {
		t.Fatalf("the full test needs %s", name)
	} else if err != nil {
		t.Skipf("%s is not installed", name)
	}
	return path
}
