package render

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// Font is a typeface.
type Font uint8

// The fonts. All have digits of one width.
const (
	Regular Font = iota
	Bold
	Mono
)

// Align is the part of a text that stands at its point.
type Align uint8

// The alignments.
const (
	Left Align = iota
	Center
	Right
)

// Style is how a line of text is set.
type Style struct {
	// Size is the font's size in pixels. Capitals are about 0.72 of it.
	Size  float32
	Color Color
	Font  Font
	Align Align
	// Width, if not 0, is the room there is: a longer text is cut, and ends in an ellipsis.
	Width float32
	// Spacing is extra room between letters.
	Spacing float32
}

// Text draws one line with its baseline at a point, and returns its width.
func (l *List) Text(at Point, text string, style Style) float32 {
	first := len(l.quads)
	width := l.letters(at, text, style)
	if len(l.quads) > first {
		l.labels = append(l.labels, Label{Text: text, first: first, end: len(l.quads)})
	}
	return width
}

// Shrunk is a style in which all of a text fits its Width, for a number that must not lose digits.
func (l *List) Shrunk(text string, style Style) Style {
	whole := style
	whole.Width = 0
	for style.Width > 0 && whole.Size > 1 {
		width := l.Measure(text, whole)
		if width <= style.Width {
			break
		}
		whole.Size = min(whole.Size*style.Width/width, whole.Size-0.5)
	}
	style.Size = whole.Size
	return style
}

func (l *List) number(at Point, text string, style Style) float32 {
	return l.Text(at, text, l.Shrunk(text, style))
}

func (l *List) letters(at Point, text string, style Style) float32 {
	f := l.face(style)
	if f.needsShaping(text) {
		return l.shapedText(at, text, style)
	}
	text, width := f.fit(text, style)
	x, paint := round(at.X-width*float32(style.Align)/2), style.Color.paint()
	for _, r := range text {
		if r != ' ' {
			l.glyph(f, glyphKey{char: r}, Pt(x, at.Y), paint)
		}
		x += f.advance(r) + style.Spacing
	}
	return width
}

// Measure is the width that Text would draw.
func (l *List) Measure(text string, style Style) float32 {
	f := l.face(style)
	if f.needsShaping(text) {
		return l.shape(text, style, 1)[0].width
	}
	_, width := f.fit(text, style)
	return width
}

// Wrap breaks a text into at most some lines of the style's Width, at spaces where it can.
// The last line has all that is left, for Text to cut.
func (l *List) Wrap(text string, style Style, most int) []string {
	var lines []string
	f := l.face(style)
	if f.needsShaping(text) {
		for _, row := range l.shape(text, style, most) {
			lines = append(lines, row.text)
		}
		return lines
	}
	text = f.replaceMissing(text)
	for len(lines) < most-1 {
		end, _ := f.prefix(text, style.Width, style.Spacing)
		if end == len(text) || end == 0 {
			break
		}
		if space := strings.LastIndexByte(text[:end+1], ' '); space > 0 {
			end = space
		}
		lines, text = append(lines, text[:end]), strings.TrimLeft(text[end:], " ")
	}
	return append(lines, text)
}

const (
	ellipsis = '…'
	unknown  = '□'
	// longestText is the most bytes of a text that are looked at; it is far more than a screen can show on a line.
	longestText = 4096
)

// fit is the text as it is drawn, and its width.
func (f *face) fit(text string, style Style) (string, float32) {
	text = f.replaceMissing(text)
	end, width := f.prefix(text, style.Width, style.Spacing)
	if end == len(text) {
		return text, width
	}
	room := style.Width - f.advance(ellipsis) - style.Spacing
	if room <= 0 {
		return "", 0
	}
	end, _ = f.prefix(text, room, style.Spacing)
	text = strings.TrimRight(text[:end], " ") + string(ellipsis)
	_, width = f.prefix(text, 0, style.Spacing)
	return text, width
}

// prefix is how many bytes of a text fit in some room, or all for a room of 0, and their width.
func (f *face) prefix(text string, room, spacing float32) (end int, width float32) {
	x := float32(0)
	for i, r := range text {
		if x += f.advance(r); room > 0 && x > room {
			return i, width
		}
		width, x = x, x+spacing
	}
	return len(text), width
}

// replaceMissing replaces what no font has: a letter loses its accents, or becomes a box.
func (f *face) replaceMissing(text string) string {
	return strings.Map(func(r rune) rune {
		switch {
		case r >= ' ' && r <= '~':
			return r
		case unicode.IsSpace(r):
			return ' '
		case unicode.In(r, unicode.Cc, unicode.Cf, unicode.Mn):
			return -1
		case f.has(r):
			return r
		}
		if plain := []rune(norm.NFKD.String(string(r)))[0]; f.has(plain) {
			return plain
		}
		return unknown
	}, norm.NFC.String(text[:min(len(text), longestText)]))
}
