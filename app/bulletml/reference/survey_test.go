package reference

import (
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"stagerun/internal/testenv"
)

var (
	randomPatterns = flag.Uint64("patterns", 80, "how many random patterns to compare")
	scratch        string
	buildOnce      = sync.OnceValues(func() (*Programs, error) { return Build(scratch) })
)

func TestMain(m *testing.M) {
	var err error
	if scratch, err = os.MkdirTemp("", "bulletml"); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	defer os.RemoveAll(scratch)
	m.Run()
}

func need(t *testing.T, path string) {
	t.Helper()
	if _, err := os.Stat(path); err != nil && testenv.Full() {
		t.Fatalf("the full test needs %s", path)
	} else if err != nil {
		t.Skipf("%s is not installed", path)
	}
}

func built(t *testing.T) *Programs {
	t.Helper()
	testenv.Program(t, "g++")
	need(t, "/usr/include/bulletml")
	programs, err := buildOnce()
	if err != nil {
		t.Fatal(err)
	}
	return programs
}

func mustPass(t *testing.T, programs *Programs, files []string, settings []Setting) {
	t.Helper()
	tally := programs.Survey(files, settings, t.Output())
	if t.Log(tally); !tally.Passes() {
		t.Fail()
	}
}

func TestEveryFourthOfDebiansPatternsMatches(t *testing.T) {
	programs := built(t)
	for _, folder := range DebianFolders {
		need(t, folder)
	}
	all, err := Files(DebianFolders)
	if err != nil {
		t.Fatal(err)
	}
	var files []string
	for four := range slices.Chunk(all, 4) {
		files = append(files, four[0])
	}
	mustPass(t, programs, files, Settings[1:])
}

// The library wrongly takes -(-x) for -x, so the two sides really do differ here.
func TestSurveyFailsWhereTheSidesDiffer(t *testing.T) {
	programs := built(t)
	for speed, want := range map[string]Tally{"1": {Matched: 1, Bullets: 6}, "-(-1)": {Failed: 1}, "1 +": {Failed: 1}, "99": {Empty: 1}} {
		file := filepath.Join(t.TempDir(), "one.xml")
		pattern := tag("bulletml", tag("action label='top'", tag("fire", tag("speed", speed)+"<bullet/>")))
		if err := os.WriteFile(file, []byte(pattern), 0o666); err != nil {
			t.Fatal(err)
		}
		if got := programs.Survey([]string{file}, Settings[:1], io.Discard); got != want || got.Passes() != (want.Matched == 1) {
			t.Errorf("speed %s: %v, passes %t; want %v", speed, got, got.Passes(), want)
		}
	}
}

func TestTiesMustStayUnderOnePercent(t *testing.T) {
	if !(Tally{Matched: 100, Tied: 1}).Passes() || (Tally{Matched: 99, Tied: 1, Empty: 500}).Passes() {
		t.Error("the bound is not at 1% of the runs with bullets")
	}
}

func TestOurOwnPatternsMatch(t *testing.T) {
	programs, folder := built(t), t.TempDir()
	archive, err := txtar.ParseFile("../testdata/patterns.txtar")
	if err == nil {
		err = txtar.Write(archive, folder)
	}
	if err != nil {
		t.Fatal(err)
	}
	files, err := Files([]string{folder})
	if err != nil {
		t.Fatal(err)
	}
	if tally := programs.Survey(files, Settings, t.Output()); tally.Matched != len(archive.Files)*len(Settings) {
		t.Error(tally)
	}
}
