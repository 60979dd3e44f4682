//go:build !js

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
)

// shapedFace is the font of a glyph that is named by its number.
type shapedFace = *font.Face

func isInstalled(r rune) bool { return systemFont(r) != nil }

// shaper sets texts with the built-in fonts and those of the system.
type shaper struct {
	shaping.HarfbuzzShaper
	own       [len(fontFiles)]*font.Face
	installed map[*font.Font]*font.Face
	// font is that of the text being set.
	font Font
}

func newShaper() *shaper { return &shaper{installed: map[*font.Font]*font.Face{}} }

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
	direction, scale := di.DirectionLTR, key.size/setSize/64
	if runsLeftward(key.text) {
		direction = di.DirectionRTL
	}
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
				row.glyphs = append(row.glyphs, shapedGlyph{glyphKey{char: int32(g.GlyphID), shaped: run.Face}, Pt(row.width+float32(g.XOffset)*scale, -float32(g.YOffset)*scale)})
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
