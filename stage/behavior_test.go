package stage_test

import (
	"fmt"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"

	"stagerun/replay/input"
	"stagerun/stage"
)

// The prelude shares the first line, so that a case's lines keep their numbers.
const prelude = `local function near(got, want, slack) if not (math.abs(got - want) <= (slack or 1e-3)) then error("got " .. got .. ", want " .. want, 2) end end ` +
	`local function at(h, x, y, slack) local hx, hy = h:position() if not hx or math.abs(hx - x) + math.abs(hy - y) > (slack or 1e-3) then error("at " .. tostring(hx) .. ", " .. tostring(hy) .. ", want " .. x .. ", " .. y, 2) end end ` +
	`local function all() return circle(0, 0, 1e5):bullets() end local dot = bullet {} return function(args) `

func load(t testing.TB, files map[string]string) *stage.Stage {
	t.Helper()
	folder := fstest.MapFS{}
	for name, text := range files {
		folder[name] = &fstest.MapFile{Data: []byte(text)}
	}
	entry := "stage.toml"
	if folder[entry] == nil {
		entry = "main.lua"
	}
	s, err := stage.LoadFS(folder, entry)
	if err != nil {
		t.Fatal(err)
	}
	return s
}

func start(t testing.TB, s *stage.Stage, options stage.Options) *stage.Run {
	t.Helper()
	run, err := s.Start(options)
	if err != nil {
		t.Fatal(err)
	}
	return run
}

func keys(t testing.TB, text string) []stage.Keys {
	t.Helper()
	inputs, err := input.Parse("keys", []byte(strings.ReplaceAll(text, ";", "\n")))
	if err != nil {
		t.Fatal(err)
	}
	return inputs
}

func play(run *stage.Run, inputs []stage.Keys, ticks int) error {
	for run.Tick() < ticks && !run.Done() {
		if err := run.Step(input.At(inputs, run.Tick())); err != nil {
			return err
		}
	}
	return nil
}

func directive(source, name string) string {
	if match := regexp.MustCompile(`(?m)^--! ` + name + `(.*)$`).FindStringSubmatch(source); match != nil {
		return match[1] + " "
	}
	return ""
}

// Each case is the body of a pattern that checks itself. "--! keys ..." holds keys, "--! mortal" turns --invincible off,
// and "--> text" marks a line that must fail with that text.
func TestBehavior(t *testing.T) {
	paths, _ := filepath.Glob("testdata/*.txtar")
	if len(paths) == 0 {
		t.Fatal("no cases")
	}
	for _, path := range paths {
		archive, err := txtar.ParseFile(path)
		if err != nil {
			t.Fatal(err)
		}
		for _, file := range archive.Files {
			t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar")+"/"+file.Name, func(t *testing.T) {
				t.Parallel()
				runCase(t, string(file.Data))
			})
		}
	}
}

func runCase(t *testing.T, body string) {
	s := load(t, map[string]string{"main.lua": prelude + body + "\nprint('done') end"})
	before, wanted, fails := strings.Cut(body, "--> ")
	hashes := map[stage.Hash]bool{}
	for _, broadphase := range []string{"auto", "quadtree", "scan"} {
		var printed strings.Builder
		run := start(t, s, stage.Options{Invincible: directive(body, "mortal") == "", Broadphase: broadphase, Print: &printed})
		err := play(run, keys(t, directive(body, "keys")), 4000)
		if fails {
			wanted, _, _ = strings.Cut(wanted, "\n")
			place := fmt.Sprintf("main.lua:%d: ", strings.Count(before, "\n")+1)
			if err == nil || !strings.HasPrefix(err.Error(), place) || !strings.Contains(err.Error(), wanted) || !strings.Contains(err.Error(), "in event") {
				t.Fatalf("got %v\nwant %s%s", err, place, wanted)
			}
			return
		}
		if err != nil || printed.String() != "done\n" {
			t.Fatalf("%s: %v; printed %q; %+v", broadphase, err, printed.String(), run.Result())
		}
		hashes[run.Result().Hash] = true
	}
	if len(hashes) != 1 {
		t.Errorf("the broad phases disagree: %v", hashes)
	}
}
