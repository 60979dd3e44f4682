package main

import (
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"stagerun/app/settings"
	"stagerun/app/web"
	"stagerun/replay"
	"stagerun/replay/input"
)

func TestMain(m *testing.M) {
	// No test may read or write the user's own settings.
	if strings.TrimSuffix(filepath.Base(os.Args[0]), ".exe") != "stagerun" {
		_ = os.Setenv(settings.Variable, os.DevNull)
	}
	testscript.Main(m, map[string]func(){"stagerun": main})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{
		Dir: "testdata/script", UpdateScripts: os.Getenv("UPDATE_SCRIPTS") != "",
		Setup: func(env *testscript.Env) error {
			stored, err := filepath.Abs("../../stage/testdata/replays")
			env.Setenv("STORED", stored)
			env.Setenv(settings.Variable, os.DevNull)
			return err
		},
		// The only condition of our own is [viewer].
		Condition: func(name string) (bool, error) {
			if name != "viewer" {
				return false, errors.New("unknown condition")
			}
			_, missing := web.Viewer()
			return missing == nil, nil
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){
			"exits": exits, "edit": edit, "reencode": reencode, "damage": damage, "field": field,
		},
	})
}

// exits STATUS COMMAND... runs a command that must end with that status and no Go stack trace.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	status := 0
	if failure, ok := errors.AsType[*exec.ExitError](ts.Exec(args[1], args[2:]...)); ok {
		status = failure.ExitCode()
	}
	if strconv.Itoa(status) != args[0] {
		ts.Fatalf("exit status %d, want %s", status, args[0])
	}
	if stderr := ts.ReadFile("stderr"); strings.Contains(stderr, "goroutine ") || strings.Contains(stderr, "internal error") {
		ts.Fatalf("a panic reached the user")
	}
}

// edit FILE OLD NEW replaces text that must be there.
func edit(ts *testscript.TestScript, _ bool, args []string) {
	text := ts.ReadFile(args[0])
	if !strings.Contains(text, args[1]) {
		ts.Fatalf("%s has no %q", args[0], args[1])
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(strings.ReplaceAll(text, args[1], args[2])), 0o666))
}

// reencode FROM TO input STEP | rules N | hash TICK | source OLD NEW writes a well-formed replay with one thing changed.
func reencode(ts *testscript.TestScript, _ bool, args []string) {
	r, err := replay.Read(strings.NewReader(ts.ReadFile(args[0])))
	ts.Check(err)
	n, _ := strconv.Atoi(args[3])
	switch args[2] {
	case "input":
		r.Inputs[n] ^= input.Left
	case "rules":
		r.Rules = n
	case "hash":
		r.Hashes[n-1]++
	case "source":
		for i := range r.Files {
			r.Files[i].Data = []byte(strings.ReplaceAll(string(r.Files[i].Data), args[3], args[4]))
		}
	}
	var encoded strings.Builder
	ts.Check(r.Write(&encoded))
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), []byte(encoded.String()), 0o666))
}

// damage FROM TO cut|flip N cuts N bytes off a file, or flips the byte N from its end.
func damage(ts *testscript.TestScript, _ bool, args []string) {
	data := []byte(ts.ReadFile(args[0]))
	n, _ := strconv.Atoi(args[3])
	if args[2] == "cut" {
		data = data[:len(data)-n]
	} else {
		data[len(data)-n] ^= 0xff
	}
	ts.Check(os.WriteFile(ts.MkAbs(args[1]), data, 0o666))
}

// field VARIABLE KEY sets a variable to the first value of a key in the JSON on standard output.
func field(ts *testscript.TestScript, _ bool, args []string) {
	_, rest, found := strings.Cut(ts.ReadFile("stdout"), `"`+args[1]+`":`)
	if !found {
		ts.Fatalf("no %q in the output", args[1])
	}
	ts.Setenv(args[0], strings.Trim(rest[:strings.IndexAny(rest, ",}")], `"`))
}
