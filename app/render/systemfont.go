package render

import (
	"io"
	"log"
	"os"
	"path/filepath"
	"sync"

	"github.com/go-text/typesetting/fontscan"
	"golang.org/x/image/font/opentype"
)

// systemFonts serves the characters that the Go fonts lack, such as those of Chinese and Japanese.
// They are looked for only when one is first drawn.
var systemFonts struct {
	sync.Mutex
	parsed map[fontscan.Location]*opentype.Font
}

var installedFonts = sync.OnceValue(func() []fontscan.Footprint {
	cache, err := os.UserCacheDir()
	if err != nil {
		return nil
	}
	// With no fonts, the character is drawn as a box.
	fonts, _ := fontscan.SystemFonts(log.New(io.Discard, "", 0), filepath.Join(cache, "stagerun"))
	return fonts
})

// fullestFontWith finds an installed font that has a character. Of several it is the fullest, so that a name stays in one.
func fullestFontWith(r rune) (fontscan.Location, bool) {
	var fullest *fontscan.Footprint
	fonts := installedFonts()
	for i := range fonts {
		if f := &fonts[i]; f.Runes.Contains(r) && (fullest == nil || f.Runes.Len() > fullest.Runes.Len()) {
			fullest = f
		}
	}
	if fullest == nil {
		return fontscan.Location{}, false
	}
	return fullest.Location, true
}

// systemFont is that font, or nil.
func systemFont(r rune) *opentype.Font {
	at, found := fullestFontWith(r)
	if !found {
		return nil
	}
	systemFonts.Lock()
	defer systemFonts.Unlock()
	parsed, known := systemFonts.parsed[at]
	if !known {
		if systemFonts.parsed == nil {
			systemFonts.parsed = map[fontscan.Location]*opentype.Font{}
		}
		parsed = parseFont(at)
		systemFonts.parsed[at] = parsed
	}
	return parsed
}

func parseFont(at fontscan.Location) *opentype.Font {
	file, _ := os.ReadFile(at.File)
	collection, err := opentype.ParseCollection(file)
	if err != nil {
		return nil
	}
	parsed, _ := collection.Font(int(at.Index))
	return parsed
}
