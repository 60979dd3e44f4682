package sandbox

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"stagerun/internal/diag"
	"stagerun/internal/sandbox/luagen"
)

func numbered(format string, count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

func TestRefusedAtLoad(t *testing.T) {
	for _, c := range [][2]string{
		{"\nx = = 1", `:2: syntax error near "="`},
		{"\nif a != b then end", `:2: syntax error near "!" (write "~=" for "!=")`},
		{"x += 1", `:1: syntax error near "+" (write "x = x + 1"`},
		{"\nwhile x do\nf()\n", `:2: syntax error: this "do" is never closed`},
		{"\nx =", `:2: syntax error: the file ends in the middle`},
		{"\nx = 'abc\n", `:2: syntax error: unterminated string`},
		{"\nx = [[abc\n\n", `:2: syntax error: unterminated multiline string`},
		{"x = “a”", `:1: syntax error: only strings and comments`},
		{"\xff\xfex\x00", `:1: the file is UTF-16`},
		{"x = 1e+ ", `:1: malformed number`},
		{"\nbreak", `:2: break is outside a loop`},
		{"while x do f(function() break end) end", `:1: break is outside a loop`},
		{"do ::a:: end\ngoto a", `:2: goto a has no visible label`},
		{"goto a local x ::a:: print(x)", `:1: goto a jumps into the scope of a local`},
		{"repeat goto a local x ::a:: until x", `:1: goto a jumps into the scope of a local`},
		{"::a::\n::a::", `:2: the block already has a label "a"`},
		{"function f() return ... end", `:1: "..." is outside a function that takes it`},
		{"\nrequire(name)", `:2: require must be called with one string literal`},
		{"pcall(require, 'x')", `:1: require must be called with one string literal`},
		{strings.Repeat(" ", 5<<20), `: the file is larger than the limit of 4 MiB`},
		{"x = " + strings.Repeat("{", 3e6), `:1: blocks and brackets nest deeper than the limit of 200`},
		{"x = " + strings.Repeat("#", 3e6), `:1: the file has more than the limit of 500000 tokens`},
		{"x = 1" + strings.Repeat("+1", 20_000), `:1: an expression is longer or deeper than the limit of 1000`},
		{"f" + strings.Repeat("()", 20_000), `:1: an expression is longer or deeper than the limit of 1000`},
		{"if " + strings.Repeat("not ", 20_000) + "x then end", `:1: an expression is longer or deeper than the limit of 1000`},
		{"f(1" + strings.Repeat(",1", 300) + ")", `:1: the statement needs more than the limit of 250 values`},
		{"a" + strings.Repeat(",a", 100_000) + "=1", `:1: the statement needs more than the limit of 250 values`},
		{numbered("local a%d ", 201), `:1: a function has more than the limit of 200 local variables`},
		{numbered("a%d=x ", 3000), `:1: a function uses more than the limit of 2000 globals`},
		{strings.Repeat("a", 201) + "=1", `:1: a name is longer than the limit of 200`},
		{"while x do " + strings.Repeat("f()", 70_000) + " end", `:1: a loop or branch is longer than the limit`},
	} {
		if _, err := Compile("a.lua", []byte(c[0])); err == nil || !strings.HasPrefix(err.Error(), "a.lua"+c[1]) {
			t.Errorf("%.60q\ngave %v\nwant %s", c[0], err, c[1])
		}
	}
}

func TestFilesAsTheyAreSaved(t *testing.T) {
	const clean = "-- 弾幕\n\nprint(#[[a\nb]], #'é', here())\n"
	for _, source := range []string{
		clean, "\ufeff" + clean, strings.TrimSpace(clean), strings.ReplaceAll(clean, "\n", "\r\n"), strings.ReplaceAll(clean, "\n", "\r"),
		"\ufeff#!/usr/bin/env stagerun " + clean, strings.Replace(clean, "弾幕", "\x92\x65\x96\x8b", 1), strings.Replace(clean, "\n\n", "\n \t\n", 1),
	} {
		newHarness(t).expectOutput(source, "3\t2\t4")
	}
}

func TestLongChainsOfElseif(t *testing.T) {
	newHarness(t).expectOutput("local x = 2999 if false then "+numbered("elseif x == %d then print(%[1]d) ", 3000)+"end", "2999")
}

func TestChunkListsItsNames(t *testing.T) {
	got := mustCompile(t, "a.lua", "local s = require 'shapes'\nx = math.floor(y) + s.z\nfunction math.clamp(y) return y, x end")
	want := [][]Reference{
		{{Name: "shapes", Line: 1}},
		{{Name: "math", Line: 2}, {Name: "math.floor", Line: 2}, {Name: "y", Line: 2}, {Name: "x", Line: 3}},
	}
	if diff := cmp.Diff(want, [][]Reference{got.Requires, got.Reads}) + cmp.Diff([]string{"math.clamp", "x"}, got.Writes); diff != "" {
		t.Error(diff)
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
