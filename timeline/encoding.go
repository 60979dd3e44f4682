package timeline

import (
	"bytes"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// plainText gives a file as UTF-8 with no byte order mark, and "\n" for each line end.
func plainText(source []byte) (string, error) {
	source, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), source)
	// The TOML library keeps carriage returns in multi-line strings.
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(source)), err
}

// encoding is how a file stores an ASCII character: in width bytes, of which all but the one at index low are zero.
type encoding struct{ width, low int }

func encodingOf(source []byte) encoding {
	switch {
	case bytes.HasPrefix(source, []byte{0xFF, 0xFE}):
		return encoding{width: 2}
	case bytes.HasPrefix(source, []byte{0xFE, 0xFF}):
		return encoding{width: 2, low: 1}
	}
	return encoding{width: 1}
}

func (e encoding) appendASCII(to []byte, text string) []byte {
	for i := range len(text) {
		var unit [2]byte
		unit[e.low] = text[i]
		to = append(to, unit[:e.width]...)
	}
	return to
}

func isVisibleASCII(c byte) bool { return c > ' ' && c <= '~' }

// sourceOffsets gives a function that finds where in a file a visible ASCII character of its plainText is.
// plainText neither adds nor drops one, so the two are walked in step. The offsets asked for must rise.
func sourceOffsets(source []byte, text string) func(offset int) int {
	e := encodingOf(source)
	read, at := 0, -e.width
	return func(offset int) int {
		for ; read <= offset; read++ {
			for found := !isVisibleASCII(text[read]); !found; {
				at += e.width
				found = isVisibleASCII(source[at+e.low]) && (e.width == 1 || source[at+1-e.low] == 0)
			}
		}
		return at
	}
}
