package render

import (
	"fmt"
	"image"
	"math"
	"sort"
	"strings"
	"sync"
	"syscall/js"

	"stagerun/internal/browser"
)

// shapedFace is a whole row of text. A page cannot read the system's fonts, so the browser sets the row, and it is drawn as one glyph.
type shapedFace = string

func isInstalled(rune) bool { return true }

var pen2D = sync.OnceValue(func() js.Value {
	return browser.Document.Call("createElement", "canvas").Call("getContext", "2d", browser.Object{"willReadFrequently": true})
})

func useFont(key faceKey) js.Value {
	pen2D().Set("font", fmt.Sprintf([...]string{Regular: "500 %gpx sans-serif", Bold: "bold %gpx sans-serif", Mono: "%gpx monospace"}[key.font], key.size))
	return pen2D()
}

type shaper struct{}

func newShaper() *shaper { return &shaper{} }

func (*shaper) set(key shapedKey) (rows []shapedRow) {
	pen, room := useFont(key.faceKey), float32(atlasWidth-32)
	if key.width > 0 {
		room = min(room, key.width)
	}
	// The browser would take each row to run rightward, whatever the text that it is a part of.
	isolate := "\u2066"
	if runsLeftward(key.text) {
		isolate = "\u2067"
	}
	widthOf := func(text string) float32 { return float32(pen.Call("measureText", text).Get("width").Float()) }
	for rest := []rune(strings.Join(strings.Fields(key.text), " ")); len(rows) == 0 || len(rest) > 0; {
		last, tail := len(rows)+1 >= key.most, ""
		if last && widthOf(string(rest)) > room {
			tail = string(ellipsis)
		}
		end := sort.Search(len(rest), func(i int) bool { return widthOf(string(rest[:i+1])+tail) > room })
		text := string(rest[:min(max(end, 1), len(rest))])
		if space := strings.LastIndexByte(text, ' '); space > 0 && end < len(rest) && !last {
			text = text[:space+1]
		}
		if rest = rest[len([]rune(text)):]; last {
			rest = nil
		}
		text = strings.TrimSpace(text) + tail
		row := shapedRow{text: text, width: widthOf(text)}
		if text != "" {
			row.glyphs = []shapedGlyph{{key: glyphKey{shaped: isolate + text}}}
		}
		rows = append(rows, row)
	}
	return rows
}

// shapedMask is the cover of a row. Its origin is the pen.
func shapedMask(key glyphKey) *image.Alpha {
	measures := useFont(key.faceKey).Call("measureText", key.shaped)
	reach := func(side string) int { return int(math.Ceil(measures.Get("actualBoundingBox"+side).Float())) + 1 }
	mask := image.NewAlpha(image.Rect(-reach("Left"), -reach("Ascent"), min(reach("Right"), atlasWidth-24), reach("Descent")))
	size, canvas := mask.Rect.Size(), pen2D().Get("canvas")
	canvas.Set("width", size.X)
	canvas.Set("height", size.Y)
	pen := useFont(key.faceKey)
	pen.Call("fillText", key.shaped, -mask.Rect.Min.X, -mask.Rect.Min.Y)
	pixels := browser.FromBuffer(pen.Call("getImageData", 0, 0, size.X, size.Y).Get("data").Get("buffer"))
	for i := range mask.Pix {
		mask.Pix[i] = pixels[4*i+3]
	}
	return mask
}
