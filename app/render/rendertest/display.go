package rendertest

import (
	"bufio"
	"context"
	"errors"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"stagerun/internal/testenv"
)

// StartDisplay gives a test an X display of its own, with no window manager.
func StartDisplay(t testing.TB, options ...string) {
	server := exec.Command(testenv.Program(t, "Xvfb"), append(strings.Fields("-displayfd 1 -screen 0 1440x960x24 -nolisten tcp -noreset"), options...)...)
	out, err := server.StdoutPipe()
	if err := errors.Join(err, server.Start()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = server.Process.Signal(os.Interrupt)
		_ = server.Wait()
	})
	number, err := bufio.NewReader(out).ReadString('\n')
	if err != nil {
		t.Fatal(err)
	}
	t.Setenv("DISPLAY", ":"+strings.TrimSpace(number))
}

// OutputOf runs a program, such as xdotool, whose arguments have no spaces.
func OutputOf(t testing.TB, line string) []byte {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), 30*time.Second)
	defer cancel()
	words := strings.Fields(line)
	out, err := exec.CommandContext(ctx, testenv.Program(t, words[0]), words[1:]...).Output()
	if err != nil {
		t.Fatalf("%s: %v", line, err)
	}
	return out
}
