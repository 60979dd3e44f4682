//go:build !js

package render

import (
	"encoding/binary"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/go-text/typesetting/fontscan"
	"golang.org/x/image/font/gofont/gomono"
)

// WenQuanYi Micro Hei, a common font for Chinese, is such a file.
func TestAFontWithUnalignedTablesIsRead(t *testing.T) {
	const header, entry = 12, 16
	tables := int(binary.BigEndian.Uint16(gomono.TTF[4:]))
	file := slices.Insert(slices.Clone(gomono.TTF), header+entry*tables, 0)
	for i := range tables {
		offset := file[header+entry*i+8:]
		binary.BigEndian.PutUint32(offset, binary.BigEndian.Uint32(offset)+1)
	}
	path := filepath.Join(t.TempDir(), "font.ttf")
	if err := os.WriteFile(path, file, 0o600); err != nil {
		t.Fatal(err)
	}
	if f := parseFont(fontscan.Location{File: path}); f == nil || !hasOutline(f, 'A') {
		t.Error("the font cannot be drawn")
	}
}

func TestJapaneseKeepsItsLettersAndBreaksByItsRules(t *testing.T) {
	if !slices.ContainsFunc(installedFonts(), func(f fontscan.Footprint) bool { return f.Runes.Contains('誰') }) {
		t.Skip("no font for Japanese is installed")
	}
	l, style := canvas(), Style{Size: 10, Width: 41}
	got := l.Wrap("そこに誰？止まれ。", style, 5)
	if want := "そこに|誰？止ま|れ。"; strings.Join(got, "|") != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestAFontOfPlaceholdersIsPassedOver(t *testing.T) {
	fonts := []fontscan.Footprint{{Family: "small"}, {Family: "lastresort"}, {Family: "full"}, {Family: "latin"}}
	for i, span := range [][2]rune{{0x8000, 0x9000}, {0, 0x10ffff}, {0, 0xd000}, {0, 0x250}} {
		for r := span[0]; r <= span[1]; r++ {
			fonts[i].Runes.Add(r)
		}
	}
	if found := fontsWith('誰', fonts); len(found) != 2 || found[0].Family != "full" || found[1].Family != "small" {
		t.Errorf("found %d fonts, first %q", len(found), found[0].Family)
	}
}
