package tuning

import (
	"errors"
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"runtime"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"stagerun/stage"
)

const stageFile = "\uFEFF[[event]]\r\nname = 'wave'\r\npattern = 'a.lua'\r\nargs = { count = 30, speed = 1.50 } # speed = 1.50\r\n"

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantEqual[T any](t *testing.T, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func edited(replacements ...string) string {
	return strings.NewReplacer(replacements...).Replace(stageFile)
}

func save(t *testing.T, text string) { must(t, os.WriteFile("stage.toml", []byte(text), 0o644)) }

func load(t *testing.T, name string) *stage.Stage {
	s, err := stage.Load(name)
	must(t, err)
	return s
}

func onDisk(t *testing.T, path string) string {
	text, err := os.ReadFile(path)
	must(t, err)
	return string(text)
}

func inMemory(t *testing.T, tuning *Tuning) string {
	s, err := tuning.Stage()
	must(t, err)
	return string(s.Sources()["stage.toml"])
}

// tuned has count at 36 and speed at 1.35, in a new folder.
func tuned(t *testing.T) *Tuning {
	t.Chdir(t.TempDir())
	save(t, stageFile)
	must(t, os.WriteFile("a.lua", []byte("return function() end"), 0o644))
	tuning := New(load(t, "."))
	tuning.Values[0].Now, tuning.Values[1].Now = 36, 1.35
	return tuning
}

func lines(values []Value) (text string) {
	for _, v := range values {
		text += v.String() + ";"
	}
	return text
}

func TestTheAuthorsSaveWinsWhetherOrNotItHasBeenLoaded(t *testing.T) {
	const count, speed = `count = 36 in "wave";`, `speed = 1.35 in "wave";`
	for name, c := range map[string]struct{ saved, want, dropped string }{
		"no change":      {stageFile, edited("30", "36", "1.50 }", "1.35 }"), ""},
		"moved":          {edited("args", "\r\n# new\r\nargs", "{", "{ a = 1,"), edited("args", "\r\n# new\r\nargs", "{", "{ a = 1,", "30", "36", "1.50 }", "1.35 }"), ""},
		"changed":        {edited("30", "31"), edited("30", "31", "1.50 }", "1.35 }"), count},
		"typed the same": {edited("30", "3_6"), edited("30", "3_6", "1.50 }", "1.35 }"), ""},
		"made a float":   {edited("30", "30.0"), edited("30", "36.0", "1.50 }", "1.35 }"), ""},
		"made text":      {edited("1.50 }", "'1.50' }"), edited("30", "36", "1.50 }", "'1.50' }"), speed},
		"renamed":        {edited("wave", "tide"), edited("wave", "tide"), count + speed},
	} {
		t.Run(name, func(t *testing.T) {
			tuning := tuned(t)
			save(t, c.saved)
			wantEqual(t, c.dropped, lines(tuning.Saved(load(t, "."))))
			wantEqual(t, c.want, inMemory(t, tuning))
			wantEqual(t, c.saved, onDisk(t, "stage.toml"))

			tuning = tuned(t)
			save(t, c.saved)
			_, dropped, err := tuning.Write()
			must(t, err)
			wantEqual(t, c.dropped, lines(dropped))
			wantEqual(t, c.want, onDisk(t, "stage.toml"))
			wantEqual(t, "", lines(tuning.Unwritten())+lines(tuning.Saved(load(t, "."))))
			wantEqual(t, c.want, inMemory(t, tuning))
		})
	}
}

func TestAFractionIsNotCarriedToAWholeNumber(t *testing.T) {
	tuning := tuned(t)
	save(t, edited("30", "30.0"))
	tuning.Saved(load(t, "."))
	tuning.Values[0].Now = 30.5
	save(t, stageFile)
	wantEqual(t, `count = 30.5 in "wave";`, lines(tuning.Saved(load(t, "."))))
}

func TestPuttingBackGivesTheFilesOwnText(t *testing.T) {
	tuning := tuned(t)
	tuning.PutBack()
	wantEqual(t, stageFile, inMemory(t, tuning))
}

func TestAFailedWriteChangesNothing(t *testing.T) {
	tuning := tuned(t)
	save(t, stageFile+"[[ev")
	_, _, err := tuning.Write()
	wantEqual(t, "cannot write stage.toml: the stage file has an error", fmt.Sprint(err))
	wantEqual(t, stageFile+"[[ev", onDisk(t, "stage.toml"))
	wantEqual(t, 2, len(tuning.Unwritten()))
}

func TestWritingKeepsALinkAndTheMode(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no modes, and links need a privilege")
	}
	tuning := tuned(t)
	must(t, errors.Join(os.Rename("stage.toml", "real.toml"), os.Symlink("real.toml", "stage.toml"), os.Chmod("real.toml", 0o660)))
	written, _, err := tuning.Write()
	must(t, err)
	wantEqual(t, 2, len(written))
	wantEqual(t, edited("30", "36", "1.50 }", "1.35 }"), onDisk(t, "real.toml"))
	info, err := os.Stat("stage.toml")
	must(t, err)
	wantEqual(t, 0o660, info.Mode())
}

func TestABundledStageIsNotWrittenOverAFileOfItsName(t *testing.T) {
	t.Chdir(t.TempDir())
	tuning := New(load(t, "showcase"))
	own := load(t, "showcase").Sources()["showcase.toml"]
	must(t, os.WriteFile("showcase.toml", own, 0o644))
	tuning.Values[0].Now++
	if _, _, err := tuning.Write(); !errors.Is(err, ErrNoFile) || onDisk(t, "showcase.toml") != string(own) {
		t.Errorf("got %v", err)
	}
}

func value(file, now float64, whole bool) *Value {
	return &Value{stage.Number{Value: file, Whole: whole, Text: "file"}, now}
}

func TestScales(t *testing.T) {
	// Each has the ends, a place near the middle, one far past the end, and the fine steps down and up.
	for want, v := range map[string]*Value{
		"0.0 3.0 1.35 -3.0 1.49 1.51":             value(1.5, 1.5, false),
		"-3.0 0.0 -1.65 -6.0 -1.51 -1.49":         value(-1.5, -1.5, false),
		"-1.0 1.0 -0.1 -3.0 -0.01 0.01":           value(0, 0, false),
		"0.0 0.006 0.0027 -0.006 0.00299 0.00301": value(0.003, 0.003, false),
		"0 60 27 -60 29 31":                       value(30, 30, true),
		"-5 5 -1 -15 -1 1":                        value(0, 0, true),
		"-90 150 18 -330 99 101":                  value(30, 100, true),
		"0.0 2.45 1.1 -2.45 file 1.25":            value(1.2345, 1.24, false),
	} {
		s := v.Scale()
		var got []string
		for _, number := range []float64{s.At(-1), s.At(1), s.At(-0.1), s.At(-3), s.Finer().Next(v.Now, -1), s.Finer().Next(v.Now, 1)} {
			got = append(got, v.Format(number))
		}
		wantEqual(t, want, strings.Join(got, " "))
	}
}

func TestEveryPlaceGivesAShortValueThatCanBeWritten(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	files := []float64{0, math.SmallestNonzeroFloat64, math.MaxFloat64, -math.MaxFloat64, 1 << 53}
	for range 3000 {
		files = append(files, random.NormFloat64()*math.Pow10(random.IntN(24)-12))
	}
	for _, file := range files {
		v := value(file, file, math.Abs(file) <= 1<<53 && random.IntN(2) == 0)
		if v.Whole {
			v = value(math.Round(file), math.Round(file), true)
		}
		s := v.Scale()
		got := s.Finer().At(4 * random.NormFloat64())
		digits, _, _ := strings.Cut(v.Format(got), "e")
		digits = strings.Trim(strings.ReplaceAll(digits, ".", ""), "-0")
		if s.At(0) != v.Value || math.IsNaN(got) || math.IsInf(got, 0) || v.Whole && got != math.Floor(got) || len(digits) > 5 && got != mostWhole {
			t.Errorf("%v gives %v", v.Value, got)
		}
	}
}
