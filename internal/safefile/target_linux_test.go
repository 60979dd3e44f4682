package safefile

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"syscall"
	"testing"
)

func wantMode(t *testing.T, path string, mask, want fs.FileMode) {
	t.Helper()
	info, err := os.Lstat(path)
	must(t, err)
	if got := info.Mode() & mask; got != want {
		t.Errorf("%s has mode %v, want %v", path, got, want)
	}
}

func TestFullDisk(t *testing.T) {
	file, err := Create("/dev/full")
	must(t, err)
	defer file.Abandon()
	if file.draft != "" {
		t.Fatalf("a device would be replaced by %s", file.draft)
	}
	_, _ = file.Write([]byte("x"))
	if err := file.Commit(); !errors.Is(err, syscall.ENOSPC) {
		t.Errorf("Commit() = %v", err)
	}
}

func TestLinksAreFollowedAndKept(t *testing.T) {
	enter(t, files{"real": "old"})
	must(t, os.Symlink("real", "near"))
	must(t, os.Symlink("near", "far"))
	must(t, os.Symlink("unborn", "dangling"))
	must(t, os.Symlink("loop", "loop"))

	begin(t, Create, "far", "lost").Abandon()
	wantFolder(t, files{"real": "old", "near": "old", "far": "old", "dangling": "", "loop": ""})

	must(t, WriteFile("far", []byte("new")))
	must(t, begin(t, Stream, "dangling", "born").Commit())
	if err := WriteFile("loop", nil); !errors.Is(err, syscall.ELOOP) {
		t.Errorf("a loop of links: %v", err)
	}
	wantFolder(t, files{"real": "new", "near": "new", "far": "new", "dangling": "born", "unborn": "born", "loop": ""})
	for _, link := range []string{"near", "far", "dangling", "loop"} {
		wantMode(t, link, fs.ModeType, fs.ModeSymlink)
	}
}

func TestRelativeLinkInALinkedFolder(t *testing.T) {
	enter(t, nil)
	must(t, os.MkdirAll("deep/inner", 0o755))
	must(t, os.Symlink("deep/inner", "short"))
	must(t, os.Symlink("../out", "deep/inner/link"))
	must(t, WriteFile("short/link", []byte("new")))
	t.Chdir("deep")
	wantFolder(t, files{"inner": "", "out": "new"})
}

func TestPipeIsWrittenThrough(t *testing.T) {
	enter(t, nil)
	must(t, syscall.Mkfifo("pipe", 0o644))
	received := make(chan string)
	go func() {
		data, _ := os.ReadFile("pipe")
		received <- string(data)
	}()
	must(t, WriteFile("pipe", []byte("through")))
	wantMode(t, "pipe", fs.ModeType, fs.ModeNamedPipe)
	if got := <-received; got != "through" {
		t.Errorf("the pipe carried %q", got)
	}
}

func TestRedirectedOutputKeepsItsOrder(t *testing.T) {
	enter(t, nil)
	log, err := os.Create("log")
	must(t, err)
	defer log.Close()
	descriptor := fmt.Sprintf("/dev/fd/%d", log.Fd())

	original := os.Stdout
	os.Stdout = log
	fmt.Print("before ")
	err = WriteFile(descriptor, []byte("file "))
	fmt.Print("after ")
	os.Stdout = original
	must(t, err)

	must(t, WriteFile(descriptor, []byte("appended")))
	wantFolder(t, files{"log": "before file after appended"})
}

func TestPermissionsSurvive(t *testing.T) {
	enter(t, files{"a": "old"})
	for _, mode := range []fs.FileMode{0o600, 0o666} {
		must(t, os.Chmod("a", mode))
		must(t, WriteFile("a", []byte("new")))
		wantMode(t, "a", fs.ModePerm, mode)
	}
}

func TestReadOnlyFileIsRefused(t *testing.T) {
	if os.Geteuid() == 0 {
		t.Skip("root may write any file")
	}
	enter(t, files{"a": "old"})
	must(t, os.Chmod("a", 0o444))
	if err := WriteFile("a", []byte("new")); !errors.Is(err, fs.ErrPermission) {
		t.Errorf("WriteFile() = %v", err)
	}
	wantFolder(t, files{"a": "old"})
}
