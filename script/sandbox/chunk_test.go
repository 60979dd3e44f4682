package sandbox

import (
	"errors"
	"strings"
	"testing"

	"stagerun/internal/diag"
	"stagerun/script/sandbox/luagen"
)

func TestFilesAsTheyAreSaved(t *testing.T) {
	const clean = "-- 弾幕\n\nprint(#[[a\nb]], #'é', here())\n"
	for _, source := range []string{
		clean, "\ufeff" + clean, strings.TrimSpace(clean), strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r"),
		"\ufeff#!/usr/bin/env stagerun " + clean, strings.Replace(clean, "弾幕", "\x92\x65\x96\x8b", 1), strings.Replace(clean, "\n\n", "\n \t\n", 1),
	} {
		newHarness(t).expectOutput(source, "3\t2\t4")
	}
}

// FuzzLoad also runs what loads: no source may reach a Go panic.
func FuzzLoad(f *testing.F) {
	for seed := range uint64(5) {
		f.Add(luagen.Program(seed))
	}
	for _, e := range append(busy[:len(busy):len(busy)], greedy...) {
		f.Add(e.source)
	}
	for line := range strings.Lines(readFile(f, "testdata/corners.lua")) {
		f.Add("local t, try = {1}, pcall " + line)
	}
	f.Add(`for i = 1, 3 do local function f(...) return wait(i, ...) end if f() then goto on end do ::a:: end ::on:: end`)
	prelude := mustCompile(f, "prelude.lua", luagen.Prelude+"fuel, pause, gn, gm, gs, gr = 60, wait, 1, 2, 'g', {x = 1, y = 2}")
	f.Fuzz(func(t *testing.T, source string) {
		chunk, err := Compile("a.lua", []byte(source))
		if err == nil {
			h := newHarness(t)
			env := h.NewEnv(func(*Chunk, string) *Chunk { return prelude })
			if _, err := h.Call(env.Function(prelude)); err != nil {
				t.Fatal(err)
			}
			h.budget = 100_000
			thread := h.Start(env.Function(chunk))
			for done := false; !done; {
				done, err = thread.Resume()
			}
			h.reachable()
		}
		var problem *diag.Error
		if err != nil && (!errors.As(err, &problem) || strings.HasPrefix(problem.Message, "internal error") && !strings.Contains(source, "internal")) {
			t.Fatal(err)
		}
	})
}
