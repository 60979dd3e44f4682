package safefile

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

type files = map[string]string

// enter moves the test into a new folder that holds the given files.
func enter(t *testing.T, content files) {
	t.Helper()
	t.Chdir(t.TempDir())
	for name, text := range content {
		must(t, os.WriteFile(name, []byte(text), 0o644))
	}
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantFolder(t *testing.T, want files) {
	t.Helper()
	entries, err := os.ReadDir(".")
	must(t, err)
	got := files{}
	for _, entry := range entries {
		data, _ := os.ReadFile(entry.Name())
		got[entry.Name()] = string(data)
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("folder (-want +got):\n%s", diff)
	}
}

func begin(t *testing.T, open func(string) (*File, error), path, text string) *File {
	t.Helper()
	file, err := open(path)
	must(t, err)
	t.Cleanup(file.Abandon)
	_, err = file.Write([]byte(text))
	must(t, err)
	return file
}

func TestCreateAppearsOnlyWhenCommitted(t *testing.T) {
	enter(t, nil)
	file := begin(t, Create, "a.csv", "new")
	if _, err := os.Stat("a.csv"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("before Commit: %v", err)
	}
	must(t, file.Commit())
	file.Abandon()
	wantFolder(t, files{"a.csv": "new"})
}

func TestEarlierFileIsReplacedOnlyByCommit(t *testing.T) {
	for _, open := range []func(string) (*File, error){Create, Stream} {
		enter(t, files{"a.replay": "old"})
		file := begin(t, open, "a.replay", "new")
		wantFolder(t, files{"a.replay": "old", file.Path(): "new"})
		file.Abandon()
		if file.Commit() == nil {
			t.Error("Commit after Abandon reported success")
		}
		wantFolder(t, files{"a.replay": "old"})

		must(t, begin(t, open, "a.replay", "new").Commit())
		wantFolder(t, files{"a.replay": "new"})
	}
}

func TestStreamCanBeFoundAtOnce(t *testing.T) {
	enter(t, nil)
	first := begin(t, Stream, "a.replay", "one")
	if _, err := Stream("a.replay"); err == nil || !strings.Contains(err.Error(), "another pro") {
		t.Errorf("a second writer: %v", err)
	}
	_, _ = first.Keep()
	second := begin(t, Stream, "a.replay", "two")
	_, _ = second.Keep()
	third := begin(t, Stream, "a.replay", "three")
	want := files{"a.replay": "one", "a.partial.replay": "two", "a.partial-2.replay": "three"}
	wantFolder(t, want)

	for _, file := range []*File{first, second, third} {
		before := file.Path()
		path, err := file.Keep()
		if err != nil || path != before || want[path] == "" {
			t.Errorf("Keep() = %q, %v; was writing to %q", path, err, before)
		}
		file.Abandon()
	}
	wantFolder(t, want)
}

func TestFileThatCannotTakeItsPlaceIsKept(t *testing.T) {
	enter(t, files{"a.new.png": "older"})
	file := begin(t, Create, "a.png", "mine")
	must(t, WriteFile("a.png", []byte("theirs")))
	if err := file.Commit(); err == nil || !strings.HasSuffix(err.Error(), "meanwhile; the new file is kept as a.new-2.png") {
		t.Errorf("Commit() = %v", err)
	}
	wantFolder(t, files{"a.png": "theirs", "a.new.png": "older", "a.new-2.png": "mine"})
}

func TestFailedWriteFailsCommit(t *testing.T) {
	failWrite := func(open func(string) (*File, error)) {
		file := begin(t, open, "a.replay", "half")
		must(t, file.out.Close())
		if _, err := file.Write([]byte("rest")); err == nil {
			t.Fatal("the write did not fail")
		}
		if err := file.Commit(); err == nil || !strings.HasPrefix(err.Error(), "cannot write a.replay: ") {
			t.Errorf("Commit() = %v", err)
		}
		file.Abandon()
	}
	enter(t, files{"a.replay": "old"})
	failWrite(Create)
	wantFolder(t, files{"a.replay": "old"})
	failWrite(Stream)
	wantFolder(t, files{"a.replay": "old", "a.partial.replay": "half"})
}

func TestBadPathsFailAtOnceUnderTheirOwnName(t *testing.T) {
	enter(t, files{"file": ""})
	for _, path := range []string{"", ".", filepath.Join("missing", "a.csv"), filepath.Join("file", "a.csv"), "missing" + string(filepath.Separator)} {
		for _, open := range []func(string) (*File, error){Create, Stream} {
			if _, err := open(path); err == nil || !strings.HasPrefix(err.Error(), "cannot write "+path+": ") || strings.Contains(err.Error(), ".stagerun") {
				t.Errorf("%q: %v", path, err)
			}
		}
	}
	wantFolder(t, files{"file": ""})
}

func TestLongestName(t *testing.T) {
	enter(t, nil)
	name := strings.Repeat("n", 255)
	must(t, WriteFile(name, []byte("new")))
	wantFolder(t, files{name: "new"})
}

func TestNullDevice(t *testing.T) {
	file := begin(t, Stream, os.DevNull, "gone")
	if file.draft != "" {
		t.Fatalf("a device would be replaced by %s", file.draft)
	}
	must(t, file.Commit())
}
