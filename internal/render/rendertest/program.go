package rendertest

import (
	"os"
	"os/exec"
	"testing"
)

// Need skips a test whose outside programs are missing, or fails it in a full test.
func Need(t testing.TB, programs ...string) {
	t.Helper()
	for _, program := range programs {
		if _, err := exec.LookPath(program); err != nil && os.Getenv("STAGERUN_FULL_TEST") == "1" {
			t.Fatal(err)
		} else if err != nil {
			t.Skip(err)
		}
	}
}
