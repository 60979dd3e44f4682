package timeline

import (
	"image"
	"slices"
	"strings"
)

const (
	maxSprites = 10_000
	maxFrames  = 256
	// defaultEvery shows ten frames a second.
	defaultEvery = 6
)

var (
	spriteSection = newSection("a sprite", "file", "rect", "frames", "every")
)

// Sprite is a picture that can be used as a shape.
type Sprite struct {
	// Name is in lower case.
	Name, Path string
	Line       int
	// Rect is the part of the file that is used, or empty for all of it. It holds Frames pictures side by side, each shown for Every ticks.
	Rect          image.Rectangle
	Frames, Every int
}

func readSprites(table node) []Sprite {
	keys, _ := table.keys()
	if len(keys) > maxSprites {
		table.report("%d sprites; the limit is %d", len(keys), maxSprites)
		return nil
	}
	var sprites []Sprite
	for _, key := range keys {
		entry := table.get(key)
		sprite := readSprite(entry)
		index, taken := slices.BinarySearchFunc(sprites, sprite, func(a, b Sprite) int { return strings.Compare(a.Name, b.Name) })
		switch {
		case sprite.Name == "":
			entry.report("a sprite needs a name")
		case taken:
			lines := []int{sprite.Line, sprites[index].Line}
			table.findings.add(slices.Max(lines), "the sprite %q is already on line %d (letter case does not count)", sprite.Name, slices.Min(lines))
		case sprite.Path != "":
			sprites = slices.Insert(sprites, index, sprite)
		}
	}
	return sprites
}

func readSprite(entry node) Sprite {
	sprite := Sprite{Name: fold(entry.name), Line: entry.line(), Frames: 1, Every: defaultEvery}
	if !entry.isTable() {
		sprite.Path = entry.path()
		return sprite
	}
	entry.section(spriteSection)
	if sprite.Path = entry.get("file").path(); !entry.get("file").given() {
		entry.report(`the sprite %q needs file = "FILE.png"`, sprite.Name)
	}
	sprite.Frames = int(entry.get("frames").number(span{low: 1, high: maxFrames, whole: true}, 1))
	if every := entry.get("every"); every.given() {
		sprite.Every = max(every.time(1), 1)
	}
	rect := entry.get("rect")
	if sides := rect.items(); len(sides) == 4 {
		side := func(i int, least float64) int { return int(sides[i].number(span{least, maxCount, true}, least)) }
		sprite.Rect = image.Rect(0, 0, side(2, 1), side(3, 1)).Add(image.Pt(side(0, 0), side(1, 0)))
	} else if rect.given() {
		rect.report("rect must be four numbers of pixels: [left, top, width, height]")
	}
	return sprite
}

func (n node) isTable() bool {
	_, ok := n.raw.(map[string]any)
	return ok
}
