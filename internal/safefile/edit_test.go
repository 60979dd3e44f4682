package safefile

import (
	"os"
	"strings"
	"testing"
)

func TestEditKeepsASaveThatComesMeanwhile(t *testing.T) {
	enter(t, files{"a": "one"})
	must(t, Edit("a", 1<<20, func(old []byte) ([]byte, error) { return append(old, '!'), nil }))
	wantFolder(t, files{"a": "one!"})
	// The save leaves the same file with the same size.
	err := Edit("a", 1<<20, func([]byte) ([]byte, error) { return []byte("lost"), os.WriteFile("a", []byte("two!"), 0o644) })
	if err == nil || !strings.Contains(err.Error(), "saved it meanwhile") {
		t.Errorf("got %v", err)
	}
	if Edit("gone", 1<<20, func([]byte) ([]byte, error) { return []byte("new"), nil }) == nil {
		t.Error("a missing file was edited")
	}
	wantFolder(t, files{"a": "two!"})
}
