package render

import (
	"bytes"
	"cmp"
	"image"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/go-text/typesetting/di"
	"github.com/go-text/typesetting/font"
	"github.com/go-text/typesetting/font/opentype"
	"github.com/go-text/typesetting/shaping"
	"golang.org/x/image/math/fixed"
	"golang.org/x/image/vector"
	"golang.org/x/text/unicode/bidi"
)

// needsShaping reports whether a text cannot be set letter by letter in the built-in font: its letters join, stack or run
// from right to left, or they come from an installed font, and may have their own rules for where a line breaks.
func (f *face) needsShaping(text string) bool {
	return strings.ContainsFunc(text[:min(len(text), longestText)], func(r rune) bool {
		// Hebrew to Myanmar, Khmer and Mongolian, and the presentation forms of Hebrew and Arabic.
		joins := r >= 0x590 && (r < 0x10a0 || r >= 0x1780 && r < 0x18b0 || r >= 0xfb1d && r < 0xfe00 || r >= 0xfe70 && r < 0xfeff)
		return joins || r > '~' && !f.has(r) && !unicode.In(r, unicode.Cc, unicode.Cf, unicode.Mn, unicode.White_Space) && systemFont(r) != nil
	})
}

// shaper sets such texts, and keeps the recent ones.
type shaper struct {
	shaping.HarfbuzzShaper
	own       [len(fontFiles)]*font.Face
	installed map[*font.Font]*font.Face
	// font is that of the text being set.
	font Font
	rows map[shapedKey][]shapedRow
}

type shapedKey struct {
	faceKey
	text  string
	width float32
	most  int
}

// shapedRow is one line of a text, with its glyphs from left to right.
type shapedRow struct {
	text   string
	width  float32
	glyphs []shapedGlyph
}

type shapedGlyph struct {
	face   *font.Face
	id     font.GID
	offset Point
}

// ResolveFace implements shaping.Fontmap.
func (s *shaper) ResolveFace(r rune) *font.Face {
	if s.own[s.font] == nil {
		s.own[s.font], _ = font.ParseTTF(bytes.NewReader(fontFiles[s.font])) // The files are compiled in.
	}
	own := s.own[s.font]
	if _, has := own.NominalGlyph(r); has {
		return own
	}
	installed := systemFont(r)
	if installed == nil {
		return own
	}
	if s.installed[installed] == nil {
		s.installed[installed] = font.NewFace(installed)
	}
	return s.installed[installed]
}

// shape breaks a text into at most some rows of the style's Width. The last ends in an ellipsis if there is more.
func (l *List) shape(text string, style Style, most int) []shapedRow {
	const mostKept = 256
	if l.shaper == nil {
		l.shaper = &shaper{installed: map[*font.Font]*font.Face{}}
	}
	s, key := l.shaper, shapedKey{l.face(style).faceKey, text[:min(len(text), longestText)], style.Width, most}
	if s.rows[key] == nil {
		if s.rows == nil || len(s.rows) == mostKept {
			s.rows = map[shapedKey][]shapedRow{}
		}
		s.rows[key] = s.set(key)
	}
	return s.rows[key]
}

func (s *shaper) set(key shapedKey) (rows []shapedRow) {
	s.font = key.font
	runes := []rune(strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, key.text))
	// The shaper takes whole sizes only, so the text is set larger and scaled down.
	const setSize = 256
	direction, scale := directionOf(runes), key.size/setSize/64
	runsOf := func(text []rune) (runs []shaping.Output) {
		for _, input := range new(shaping.Segmenter).Split(shaping.Input{Text: text, RunEnd: len(text), Direction: direction, Size: fixed.I(setSize)}, s) {
			runs = append(runs, s.Shape(input))
		}
		return runs
	}
	const widest = 1 << 24
	config := shaping.WrapConfig{Direction: direction, TruncateAfterLines: key.most, Truncator: runsOf([]rune{ellipsis})[0]}
	room := min(cmp.Or(key.width/scale/64, widest), widest)
	lines, _ := new(shaping.LineWrapper).WrapParagraph(config, int(room+1), runes, shaping.NewSliceIterator(runsOf(runes)))
	for i, line := range lines {
		from, to := line[0].Runes.Offset, len(runes)
		if i+1 < len(lines) {
			to = lines[i+1][0].Runes.Offset
		}
		row := shapedRow{text: strings.TrimSpace(string(runes[from:to]))}
		slices.SortFunc(line, func(a, b shaping.Output) int { return cmp.Compare(a.VisualIndex, b.VisualIndex) })
		for _, run := range line {
			for _, g := range run.Glyphs {
				row.glyphs = append(row.glyphs, shapedGlyph{run.Face, g.GlyphID, Pt(row.width+float32(g.XOffset)*scale, -float32(g.YOffset)*scale)})
				row.width += float32(g.Advance) * scale
			}
		}
		rows = append(rows, row)
	}
	if rows == nil {
		return []shapedRow{{}}
	}
	return rows
}

// directionOf is that of the first letter that has one.
func directionOf(text []rune) di.Direction {
	for _, r := range text {
		switch properties, _ := bidi.LookupRune(r); properties.Class() {
		case bidi.R, bidi.AL:
			return di.DirectionRTL
		case bidi.L:
			return di.DirectionLTR
		}
	}
	return di.DirectionLTR
}

func (l *List) shapedText(at Point, text string, style Style) float32 {
	row, f := l.shape(text, style, 1)[0], l.face(style)
	at.X = round(at.X - row.width*float32(style.Align)/2)
	for _, g := range row.glyphs {
		l.glyph(f, glyphKey{char: int32(g.id), shaped: g.face}, plus(at, g.offset), style.Color.paint())
	}
	return row.width
}

// shapedMask is the cover of a glyph that is named by its number in a font. Its origin is the pen.
func shapedMask(key glyphKey) *image.Alpha {
	outline, _ := key.shaped.GlyphDataOutline(font.GID(key.char))
	scale, bounds := key.size/float32(key.shaped.Upem()), image.Rectangle{}
	place := func(p opentype.SegmentPoint) (x, y float32) {
		return p.X*scale + float32(key.phase)/phases, -p.Y * scale
	}
	for _, segment := range outline.Segments {
		for _, p := range segment.ArgsSlice() {
			x, y := place(p)
			corner := image.Pt(int(math.Floor(float64(x))), int(math.Floor(float64(y))))
			bounds = bounds.Union(image.Rectangle{corner, corner.Add(image.Pt(1, 1))})
		}
	}
	pen := vector.NewRasterizer(bounds.Dx(), bounds.Dy())
	for _, segment := range outline.Segments {
		var x, y [3]float32
		for i, p := range segment.ArgsSlice() {
			x[i], y[i] = place(p)
			x[i], y[i] = x[i]-float32(bounds.Min.X), y[i]-float32(bounds.Min.Y)
		}
		switch segment.Op {
		case opentype.SegmentOpMoveTo:
			pen.ClosePath()
			pen.MoveTo(x[0], y[0])
		case opentype.SegmentOpLineTo:
			pen.LineTo(x[0], y[0])
		case opentype.SegmentOpQuadTo:
			pen.QuadTo(x[0], y[0], x[1], y[1])
		case opentype.SegmentOpCubeTo:
			pen.CubeTo(x[0], y[0], x[1], y[1], x[2], y[2])
		}
	}
	mask := image.NewAlpha(bounds)
	if !bounds.Empty() {
		pen.ClosePath()
		pen.Draw(mask, bounds, image.Opaque, image.Point{})
	}
	return mask
}
