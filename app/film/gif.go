package film

import (
	"bufio"
	"bytes"
	"compress/lzw"
	"image"
	"io"
	"math/bits"
	"slices"

	"stagerun/stage"
)

// gifStride is the ticks in a frame. Viewers slow down delays under 2/100 s, so 60 frames a second cannot be had,
// and 50 would skip ticks unevenly.
const gifStride = 2

// unseen is a distance between colors that is not worth mending.
const unseen = 2

// hundredths is when a tick starts. Delays are differences of it, so their rounding does not add up.
func hundredths(ticks int) int { return (ticks*100 + stage.TicksPerSecond/2) / stage.TicksPerSecond }

// gifWriter writes only the pixels that it can bring nearer to each frame, with a palette made for just those.
// So what stands still grows exact, and never shimmers.
// The standard library's encoder needs every frame in memory at once.
type gifWriter struct {
	// out keeps its first error for Flush.
	out *bufio.Writer
	// shown is what a viewer has on the screen.
	shown   [][3]uint8
	palette palette
	// bins is the palette's bin for each pixel of the frame, or 0 where it is shown well enough.
	bins    []uint32
	indices []uint8
	packer  lzw.Writer
	packed  bytes.Buffer
}

func writeGIF(w io.Writer, clip Clip, source Source) error {
	g, ticks := gifWriter{out: bufio.NewWriter(w)}, clip.To-clip.From+1
	for start := 0; start < ticks; {
		end := start + gifStride
		if ticks-end < gifStride {
			end = ticks
		}
		frame, err := source(clip.From + start)
		if err != nil {
			return err
		}
		if start == 0 {
			g.header(frame.Rect.Size())
		}
		g.frame(frame, hundredths(end)-hundredths(start), start == 0)
		if start = end; end == ticks {
			g.put(';')
		}
		if err := g.out.Flush(); err != nil {
			return err
		}
	}
	return nil
}

func (g *gifWriter) put(data ...byte) { _, _ = g.out.Write(data) }

func (g *gifWriter) putNumbers(numbers ...int) {
	for _, n := range numbers {
		g.put(byte(n), byte(n>>8))
	}
}

func (g *gifWriter) header(size image.Point) {
	g.shown, g.bins = make([][3]uint8, size.X*size.Y), make([]uint32, size.X*size.Y)
	const eightBitColor, loopForever = 0x70, "!\xff\x0bNETSCAPE2.0\x03\x01\x00\x00\x00"
	g.put([]byte("GIF89a")...)
	g.putNumbers(size.X, size.Y)
	g.put(eightBitColor, 0, 0)
	g.put([]byte(loopForever)...)
}

// compare counts the colors of the pixels that are shown wrongly, and returns their bounds.
func (g *gifWriter) compare(frame *image.RGBA, isFirst bool) image.Rectangle {
	g.palette.reset()
	width, changed := frame.Rect.Dx(), image.Rectangle{}
	for y := range frame.Rect.Dy() {
		row, first, last := frame.Pix[y*frame.Stride:], width, 0
		shown, bins := g.shown[y*width:][:width], g.bins[y*width:][:width]
		clear(bins)
		for x, before := range shown {
			if pixel := [3]uint8(row[4*x:]); isFirst || pixel != before && distance(pixel, before) > unseen {
				bins[x] = g.palette.count(pixel)
				first, last = min(first, x), x
			}
		}
		changed = changed.Union(image.Rectangle{Min: image.Pt(first, y), Max: image.Pt(last+1, y+1)})
	}
	if changed.Empty() {
		return image.Rect(0, 0, 1, 1)
	}
	return changed
}

func (g *gifWriter) frame(frame *image.RGBA, delay int, isFirst bool) {
	area := g.compare(frame, isFirst)
	colors := g.palette.choose()
	g.indices = g.indices[:0]
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for at, end := y*frame.Rect.Dx()+area.Min.X, y*frame.Rect.Dx()+area.Max.X; at < end; at++ {
			index, pixel := g.palette.bins[g.bins[at]].index, [3]uint8(frame.Pix[4*at:])
			if index != transparent && (isFirst || distance(pixel, colors[index])+unseen < distance(pixel, g.shown[at])) {
				g.shown[at] = colors[index]
			} else {
				index = transparent
			}
			g.indices = append(g.indices, index)
		}
	}

	const keepAndShowThrough, ownPalette = 0x05, 0x80
	depth := max(bits.Len(uint(len(colors)-1)), 2)
	g.put('!', 0xf9, 4, keepAndShowThrough)
	g.putNumbers(delay)
	g.put(transparent, 0, ',')
	g.putNumbers(area.Min.X, area.Min.Y, area.Dx(), area.Dy())
	g.put(ownPalette | byte(depth-1))
	for _, c := range append(colors, make([][3]uint8, 1<<depth-len(colors))...) {
		g.put(c[:]...)
	}

	g.packed.Reset()
	g.packer.Reset(&g.packed, lzw.LSB, depth)
	_, _ = g.packer.Write(g.indices) // Writing to memory cannot fail.
	_ = g.packer.Close()
	g.put(byte(depth))
	for block := range slices.Chunk(g.packed.Bytes(), 255) {
		g.put(byte(len(block)))
		g.put(block...)
	}
	g.put(0)
}
