package render

import (
	"bytes"
	"io"
	"log"
	"os"
	"path/filepath"
	"slices"
	"sync"

	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/fontscan"
)

// systemFonts serves the characters that the Go fonts lack, such as those of Chinese and Japanese.
// They are looked for only when one is first drawn.
var systemFonts = struct {
	sync.Mutex
	parsed map[fontscan.Location]*font.Font
	chosen map[rune]*font.Font
}{parsed: map[fontscan.Location]*font.Font{}, chosen: map[rune]*font.Font{}}

var installedFonts = sync.OnceValue(func() []fontscan.Footprint {
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil
	}
	// With no fonts, the character is drawn as a box.
	fonts, _ := fontscan.SystemFonts(log.New(io.Discard, "", 0), filepath.Join(cache, "stagerun"))
	return fonts
})

// systemFont is an installed font that can draw a character, or nil. Of several it is the fullest, so that a name stays in one.
func systemFont(r rune) *font.Font {
	systemFonts.Lock()
	defer systemFonts.Unlock()
	chosen, known := systemFonts.chosen[r]
	if known {
		return chosen
	}
	var candidates []fontscan.Footprint
	for _, f := range installedFonts() {
		if f.Runes.Contains(r) {
			candidates = append(candidates, f)
		}
	}
	slices.SortStableFunc(candidates, func(a, b fontscan.Footprint) int { return b.Runes.Len() - a.Runes.Len() })
	for _, f := range candidates {
		if _, tried := systemFonts.parsed[f.Location]; !tried {
			systemFonts.parsed[f.Location] = parseFont(f.Location)
		}
		if parsed := systemFonts.parsed[f.Location]; parsed != nil && hasOutline(parsed, r) {
			chosen = parsed
			break
		}
	}
	systemFonts.chosen[r] = chosen
	return chosen
}

// hasOutline is false in a font of colored pictures.
func hasOutline(f *font.Font, r rune) bool {
	id, _ := f.NominalGlyph(r)
	_, ok := font.NewFace(f).GlyphDataOutline(id)
	return ok
}

func parseFont(at fontscan.Location) *font.Font {
	file, _ := os.ReadFile(at.File)
	loaders, _ := opentype.NewLoaders(bytes.NewReader(file))
	if int(at.Index) >= len(loaders) {
		return nil
	}
	parsed, _ := font.NewFont(loaders[at.Index])
	return parsed
}
