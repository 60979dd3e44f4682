package base

import (
	"slices"

	"stagerun/internal/detmath"
)

// SharedType is what sort of value a shared one is.
type SharedType uint8

// The types.
const (
	SharedNumber SharedType = iota
	SharedBool
	SharedText
)

// MaxShared bounds the keys of the shared values, and MaxSharedText the bytes of a key or a text.
const (
	MaxShared     = 1000
	MaxSharedText = 1000
)

// Shared is a value that all events see.
type Shared struct {
	Name string
	Type SharedType
	// Number is what formulas read: 1 for true, and for a text its TextNumber.
	Number float64
	Text   string
}

// TextNumber stands for a text where only numbers can be compared.
func TextNumber(text string) float64 {
	digest := uint64(len(text))
	for i := range len(text) {
		digest = detmath.Mix(digest, uint64(text[i]))
	}
	return float64(digest >> 11)
}

// FindShared is the slot of a key, or -1.
func (c *Context) FindShared(name string) int {
	return slices.IndexFunc(c.Shared, func(s Shared) bool { return s.Name == name })
}

// Share sets a value, and adds its key if that is new.
func (c *Context) Share(value Shared) {
	if value.Type == SharedText {
		value.Number = TextNumber(value.Text)
	}
	if slot := c.FindShared(value.Name); slot >= 0 {
		c.Shared[slot] = value
	} else {
		c.Shared = append(c.Shared, value)
	}
	c.Digest.Mix(SharedPart, DigestOf(0, TextNumber(value.Name), float64(value.Type), value.Number))
}
