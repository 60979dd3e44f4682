package catalog

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/text/encoding/unicode"

	"stagerun/stage"
)

const events = "[[event]]\npattern = 'stagerun/rose.lua'\n"

// inFolder makes the working folder a new one with some files, each a second newer than the one before.
func inFolder(t *testing.T, namesAndTexts ...string) {
	t.Chdir(t.TempDir())
	written := time.Now().Add(-time.Hour)
	for file := range slices.Chunk(namesAndTexts, 2) {
		written = written.Add(time.Second)
		for _, err := range []error{os.MkdirAll(filepath.Dir(file[0]), 0o777), os.WriteFile(file[0], []byte(file[1]), 0o666), os.Chtimes(file[0], written, written)} {
			if err != nil {
				t.Fatal(err)
			}
		}
	}
}

func titles(stages []Stage) string {
	var all []string
	for _, s := range stages {
		all = append(all, s.Title)
	}
	return strings.Join(all, ", ")
}

func TestTheSummaryIsTheFirstComment(t *testing.T) {
	for source, want := range map[string]string{"# Stage.toml\n": "", "#:schema a.json\r\n# Words.\r\n": "Words.", "seed = 1\n# Words.": ""} {
		if got := describe(stageFile, stageFile, []byte(source)).Summary; got != want {
			t.Errorf("%q has the summary %q, want %q", source, got, want)
		}
	}
}

func TestStagesAreFoundAndOtherFilesAreNot(t *testing.T) {
	inFolder(t,
		"Cargo.toml", "[package]\nname = 'event'", "part.lua", "", ".hidden/stage.toml", events, "docs/notes.txt", "",
		"Extra.TOML", "\uFEFF# A comment.\r\n\r\ntitle = 'Extra'\r\n[[ event ]]\r\npattern = 'stagerun/rose.lua'\r\n",
		"broken.toml", "title = \n"+events, "stage.toml", "#:schema stage.schema.json\ntitle = 'Main'\n"+events, "untitled/Stage.toml", events,
	)
	stages := Stages()
	if got := titles(stages); !strings.HasPrefix(got, "Main, Extra, broken, untitled, Night Garden, ") {
		t.Fatal(got)
	}
	if stages[0].Summary != "" || stages[1].Summary != "A comment." {
		t.Errorf("the summaries are %q and %q", stages[0].Summary, stages[1].Summary)
	}
	for _, s := range stages {
		if _, err := s.Load(); (err != nil) != (s.Title == "broken") {
			t.Errorf("%s: %v", s.Name, err)
		}
	}
}

func TestAStageIsListedHoweverItWasSaved(t *testing.T) {
	const text = "# A comment.\ntitle = 'Caf\u00e9'\n" + events
	utf16 := func(order unicode.Endianness) string {
		encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().String(text)
		return encoded
	}
	for name, saved := range map[string]string{
		"carriage returns": strings.ReplaceAll(text, "\n", "\r"), "UTF-16LE": utf16(unicode.LittleEndian), "UTF-16BE": utf16(unicode.BigEndian),
	} {
		inFolder(t, "other.toml", saved)
		if s := Stages()[0]; s.Title != "Caf\u00e9" || s.Summary != "A comment." {
			t.Errorf("%s: the first stage is %q, with the summary %q", name, s.Title, s.Summary)
		}
	}
}

func TestDroppedFilesAreToldApart(t *testing.T) {
	s, _ := stage.Load("rose")
	run, _ := s.Start(stage.Options{})
	var recording strings.Builder
	if run.Record(&recording) != nil || run.EndRecording(true) != nil {
		t.Fatal("cannot record")
	}
	inFolder(t, "game/stage.toml", events, "loose/a.lua", "", "loose/stagerun.d.lua", "", "runs/A.REPLAY", "", "a.replay.old", recording.String(), "cat.png", "")
	for paths, want := range map[string]string{
		"game": "game||", "game/stage.toml loose": "game, a||", "Spiral": "spiral||", "runs": "||runs",
		"cat.png runs/A.REPLAY a.replay.old": "|runs/A.REPLAY|", "a.replay.old": "|a.replay.old|", "cat.png": "||",
	} {
		d := Identify(strings.Fields(paths))
		if got := titles(d.Stages) + "|" + d.Replay + "|" + d.Folder; got != want || (d.Refused != nil) != (want == "||") {
			t.Errorf("%s: got %q and %v, want %q", paths, got, d.Refused, want)
		}
	}
	whole, _ := filepath.Abs("game")
	if twice := Identify([]string{"game/stage.toml", whole}).Stages; len(Distinct(twice)) != 1 {
		t.Errorf("one stage is listed as %s", titles(twice))
	}
}

func TestReplaysComeNewestFirst(t *testing.T) {
	inFolder(t, "b.replay", "", "old/C.Replay", "", ".git/d.replay", "", "folder.replay/notes.txt", "", "a.replay", "")
	replays, err := Replays(".")
	var names []string
	for _, r := range replays {
		names = append(names, filepath.ToSlash(r.Name))
	}
	if err != nil || !slices.Equal(names, []string{"a.replay", "old/C.Replay", "b.replay"}) {
		t.Errorf("got %q, %v", names, err)
	}
	if none, err := Replays("not yet"); none != nil || err != nil {
		t.Errorf("got %v, %v", none, err)
	}
}
