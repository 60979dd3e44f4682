//go:build !js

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

// systemFont is an installed font that can draw a character, or nil.
func systemFont(r rune) *font.Font {
	systemFonts.Lock()
	defer systemFonts.Unlock()
	chosen, known := systemFonts.chosen[r]
	if known {
		return chosen
	}
	for _, f := range fontsWith(r, installedFonts()) {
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

// fontsWith gives the fonts that have a character, the fullest first, so that a name stays in one.
func fontsWith(r rune, fonts []fontscan.Footprint) (found []fontscan.Footprint) {
	// A font with more characters than it can have glyphs draws placeholders, as LastResort of macOS does.
	const mostGlyphs = 1 << 16
	for _, f := range fonts {
		if f.Runes.Contains(r) && f.Runes.Len() <= mostGlyphs {
			found = append(found, f)
		}
	}
	slices.SortStableFunc(found, func(a, b fontscan.Footprint) int { return b.Runes.Len() - a.Runes.Len() })
	return found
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
