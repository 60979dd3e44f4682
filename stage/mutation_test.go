package stage_test

import (
	"bytes"
	"flag"
	"fmt"
	"io/fs"
	"maps"
	"math/rand/v2"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"testing/fstest"

	"stagerun/patterns"
	"stagerun/replay/input"
	"stagerun/stage"
)

var mutations = flag.Int("mutations", 20, "how many edited stages TestMutations explains")

// draft is a stage's files as lines, which remember whether they hold the real edit.
type draft struct {
	entry string
	files map[string][]draftLine
	// crlf holds the files that are saved as on Windows.
	crlf map[string]bool
	*rand.Rand
}

type draftLine struct {
	text string
	real bool
}

// bundledDraft has a bundled stage's files as if they were the author's own.
func bundledDraft(t testing.TB, name string) *draft {
	s, err := stage.Load(name)
	if err != nil {
		t.Fatal(err)
	}
	d := &draft{files: map[string][]draftLine{}, crlf: map[string]bool{}}
	for file, data := range s.Sources() {
		file = strings.TrimPrefix(file, patterns.Prefix)
		if strings.TrimSuffix(file, path.Ext(file)) == name && path.Ext(d.entry) != ".toml" {
			d.entry = file
		}
		text := string(data)
		if isCode(file) {
			text = strings.ReplaceAll(text, `"`+patterns.Prefix, `"`)
		}
		for line := range strings.SplitSeq(text, "\n") {
			d.files[file] = append(d.files[file], draftLine{text: line})
		}
	}
	return d
}

func isCode(file string) bool { return path.Ext(file) == ".lua" || path.Ext(file) == ".toml" }

func (d *draft) clone() *draft {
	c := &draft{d.entry, maps.Clone(d.files), maps.Clone(d.crlf), d.Rand}
	for name, lines := range c.files {
		c.files[name] = slices.Clone(lines)
	}
	return c
}

func (d *draft) load() (*stage.Stage, error) {
	files := fstest.MapFS{}
	for name, lines := range d.files {
		var texts []string
		for _, line := range lines {
			texts = append(texts, line.text)
		}
		text := strings.Join(texts, "\n")
		if d.crlf[name] {
			text = "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n")
		}
		files[name] = &fstest.MapFile{Data: []byte(text)}
	}
	return stage.LoadFS(files, d.entry)
}

// record plays the showcase's inputs.
func (d *draft) record(t testing.TB, ticks int) *stage.Replay {
	s, err := d.load()
	if err != nil {
		t.Fatal(err)
	}
	text, _ := fs.ReadFile(patterns.Files, patterns.ShowcaseInputs)
	inputs, err := input.Parse(patterns.ShowcaseInputs, text)
	if err != nil {
		t.Fatal(err)
	}
	var file bytes.Buffer
	run, _ := s.Start(stage.Options{})
	_ = run.Record(&file)
	for _, keys := range inputs {
		if run.Done() || run.Tick() == ticks || run.Step(keys) != nil {
			break
		}
	}
	_ = run.EndRecording(false)
	r, err := stage.ReadReplay(&file, "recorded")
	if err != nil {
		t.Fatal(err)
	}
	return r
}

// plays gives the last hash of some inputs, which is 0 if the draft does not load or a script fails.
func (d *draft) plays(r *stage.Replay) stage.Hash {
	s, err := d.load()
	if err != nil {
		return 0
	}
	run, _ := s.Start(stage.Options{})
	for _, keys := range r.Inputs() {
		if run.Step(keys) != nil {
			return 0
		}
	}
	return run.Result().Hash
}

// pick gives a line that matches, often one near the real edit, as that is where an edit is hardest to tell apart.
func (d *draft) pick(match *regexp.Regexp) (file string, at int, found bool) {
	type place struct {
		file string
		at   int
	}
	var all, near []place
	for _, name := range slices.Sorted(maps.Keys(d.files)) {
		guilty := slices.IndexFunc(d.files[name], func(l draftLine) bool { return l.real })
		for i, line := range d.files[name] {
			if isCode(name) && match.MatchString(line.text) {
				if all = append(all, place{name, i}); guilty >= 0 && max(i-guilty, guilty-i) <= 3 {
					near = append(near, place{name, i})
				}
			}
		}
	}
	if len(near) > 0 && d.IntN(3) == 0 {
		all = near
	}
	if len(all) == 0 {
		return "", 0, false
	}
	p := all[d.IntN(len(all))]
	return p.file, p.at, true
}

var (
	anyLine      = regexp.MustCompile(``)
	numberInCode = regexp.MustCompile(`^[^-#]*?(?:[ (]|= ")(\d+(?:\.\d+)?)(?:[ ,)]|s"|$)`)
	wholeNumber  = regexp.MustCompile(`[ ("]\d+(?:\.\d+)?`)
	callLine     = regexp.MustCompile(`^ +[\w:.]+\(.*\)$`)
	lookField    = regexp.MustCompile(`color = "[^"]*"`)
	localName    = regexp.MustCompile(`^ *local (?:function )?(\w+)`)
	topLocal     = regexp.MustCompile(`^local |^\[\[event\]\]|^\w+ = .*[^[{]$`)
	oneLineTable = regexp.MustCompile(`^local \w+ = [\w:]+ \{ [^{}-]* \}$`)
	patternLine  = regexp.MustCompile(`^pattern = "(.*)"`)
)

// realEdit changes a number, adds a line or removes one.
func (d *draft) realEdit() {
	kind := d.IntN(6)
	if file, at, ok := d.pick(callLine); ok && kind == 0 {
		d.files[file] = slices.Insert(d.files[file], at, draftLine{[]string{"  wait(7)", "  math.random()"}[d.IntN(2)], true})
	} else if ok && kind == 1 {
		d.files[file][at] = draftLine{"-- " + d.files[file][at].text, true}
	} else if file, at, ok := d.pick(numberInCode); ok {
		text := d.files[file][at].text
		numbers := wholeNumber.FindAllStringIndex(text, -1)
		n := numbers[d.IntN(len(numbers))]
		value, _ := strconv.ParseFloat(text[n[0]+1:n[1]], 64)
		d.files[file][at] = draftLine{fmt.Sprint(text[:n[0]+1], value+1, text[n[1]:]), true}
	}
}

// harmlessEdit may go wrong, as when it moves code past its use, so the caller checks it.
func (d *draft) harmlessEdit() {
	comment := func(file string) string {
		return map[string]string{".lua": "--", ".toml": "#"}[path.Ext(file)] + fmt.Sprintf(" wait(%d), perhaps", d.IntN(99))
	}
	kind := d.IntN(12)
	file, at, ok := d.pick([]*regexp.Regexp{anyLine, anyLine, anyLine, lookField, lookField, localName, localName, topLocal, topLocal, oneLineTable, patternLine, anyLine}[kind])
	if !ok {
		return
	}
	lines := d.files[file]
	switch line := &lines[at]; kind {
	case 0, 1:
		d.files[file] = slices.Insert(lines, at, draftLine{text: comment(file)})
	case 2:
		line.text += " " + comment(file)
	case 3, 4:
		line.text = lookField.ReplaceAllString(line.text, fmt.Sprintf(`color = "#%06x"`, d.IntN(1<<24)))
	case 5, 6:
		name := localName.FindStringSubmatch(line.text)[1]
		use, renamed := regexp.MustCompile(`(^|[^\w."])`+name+`\b`), fmt.Sprint("${1}name", d.IntN(1e6))
		for i := range lines {
			lines[i].text = use.ReplaceAllString(lines[i].text, renamed)
		}
	case 7, 8:
		d.files[file] = d.moveDefinition(lines, at)
	case 9:
		if !line.real {
			var split []draftLine
			for text := range strings.SplitSeq(strings.NewReplacer("{ ", "{\n  ", ", ", ",\n  ", " }", ",\n}").Replace(line.text), "\n") {
				split = append(split, draftLine{text: text})
			}
			d.files[file] = slices.Replace(lines, at, at+1, split...)
		}
	case 10:
		old := patternLine.FindStringSubmatch(line.text)[1]
		renamed := fmt.Sprintf("moved%d.lua", d.IntN(1e6))
		d.files[renamed] = d.files[old]
		delete(d.files, old)
		for i := range lines {
			lines[i].text = strings.ReplaceAll(lines[i].text, `"`+old+`"`, `"`+renamed+`"`)
		}
	default:
		d.crlf[file] = true
	}
}

// moveDefinition moves a local, a function, a key or an event to before another.
func (d *draft) moveDefinition(lines []draftLine, at int) []draftLine {
	isEvent := lines[at].text == "[[event]]"
	starts := func(l draftLine) bool {
		return isEvent && l.text == "[[event]]" || !isEvent && (topLocal.MatchString(l.text) || strings.HasPrefix(l.text, "return") || strings.HasPrefix(l.text, "["))
	}
	end := at + 1
	for end < len(lines) && !starts(lines[end]) {
		end++
	}
	block, rest := lines[at:end], slices.Concat(lines[:at], lines[end:])
	var places []int
	for i, line := range rest {
		if starts(line) && i != at && (isEvent || strings.HasPrefix(block[0].text, "local") || max(i-at, at-i) < 3) {
			places = append(places, i)
		}
	}
	if len(places) == 0 {
		return lines
	}
	return slices.Insert(rest, places[d.IntN(len(places))], block...)
}

// mutate makes one edit that changes the run, and then some that do not. It is nil if it found none that does.
func (d *draft) mutate(r *stage.Replay, harmless int) *draft {
	recorded := d.plays(r)
	for range 30 {
		edited := d.clone()
		edited.realEdit()
		want := edited.plays(r)
		if want == 0 || want == recorded {
			continue
		}
		for tries := 0; harmless > 0 && tries < 100; tries++ {
			next := edited.clone()
			next.harmlessEdit()
			changed := !maps.EqualFunc(next.files, edited.files, slices.Equal) || !maps.Equal(next.crlf, edited.crlf)
			if changed && next.plays(r) == want {
				edited, harmless = next, harmless-1
			}
		}
		return edited
	}
	return nil
}

func (d *draft) realPlace() string {
	for name, lines := range d.files {
		if at := slices.IndexFunc(lines, func(l draftLine) bool { return l.real }); at >= 0 {
			return fmt.Sprint(name, ":", at+1)
		}
	}
	return ""
}

func placesOf(edits []stage.Edit) (places []string) {
	for _, e := range edits {
		places = append(places, fmt.Sprint(e.File, ":", e.Line))
	}
	return places
}

func TestMutations(t *testing.T) {
	var stages, singles []string
	for _, entry := range patterns.List() {
		if path.Ext(entry.File) == ".toml" {
			stages = append(stages, entry.Name)
		} else {
			singles = append(singles, entry.Name)
		}
	}
	exact, done := 0, 0
	for seed := uint64(0); done < *mutations && seed < uint64(3**mutations); seed++ {
		random := rand.New(rand.NewPCG(seed, 0))
		name, ticks := singles[random.IntN(len(singles))], 600
		if seed%3 == 0 {
			name, ticks = stages[random.IntN(len(stages))], 4000
		}
		d := bundledDraft(t, name)
		d.Rand = random
		r := d.record(t, ticks)
		edited := d.mutate(r, random.IntN(21))
		if edited == nil {
			continue
		}
		done++
		s, _ := edited.load()
		c, err := stage.NewExplainer(s).Against(r)
		if err != nil {
			t.Fatalf("seed %d: %v", seed, err)
		}
		switch x, want := c.Explanation, edited.realPlace(); {
		case !slices.Contains(placesOf(x.Cause), want):
			t.Errorf("seed %d, %s: the real edit is at %s, but the cause is %+v", seed, name, want, x.Cause)
		case len(x.Cause) > 1 || x.CutShort:
			t.Logf("seed %d, %s: the real edit is only %s, but the cause is %+v", seed, name, want, x.Cause)
		// The other edits were checked only as far as today's run goes.
		case len(x.Later) > 0 && c.After.Ticks >= c.Before.Ticks:
			t.Logf("seed %d, %s: a harmless edit is said to matter later: %+v", seed, name, x.Later)
		default:
			exact++
		}
	}
	t.Logf("%d of %d are exact", exact, done)
	if done < *mutations || done-exact > max(done/100, 1) {
		t.Fail()
	}
}

// BenchmarkCause explains one real edit among 19 harmless ones to the whole showcase, as verify --against does.
func BenchmarkCause(b *testing.B) {
	d := bundledDraft(b, patterns.Showcase)
	r := d.record(b, -1)
	for seed := range uint64(5) {
		d.Rand = rand.New(rand.NewPCG(seed, 1))
		s, _ := d.mutate(r, 19).load()
		b.Run(fmt.Sprint("seed=", seed), func(b *testing.B) {
			for b.Loop() {
				c, err := stage.NewExplainer(s).Against(r)
				if err != nil || len(c.Explanation.Cause) == 0 {
					b.Fatal("no cause", err)
				}
				b.ReportMetric(float64(c.Explanation.Trials), "trials")
				b.ReportMetric(float64(c.Difference.Tick), "tick")
			}
		})
	}
}
