package diag

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Plain escapes whatever in a user's text could steer a terminal or start a new line.
func Plain(text string) string {
	return escape(text, "")
}

// PlainLines is Plain for text in which tabs and line breaks are meant.
func PlainLines(text string) string {
	return escape(text, "\t\n")
}

// Steers reports whether a character can steer a terminal, or reorder the text that it shows.
func Steers(r rune) bool {
	return unicode.IsControl(r) || r >= utf8.RuneSelf && unicode.Is(unicode.Bidi_Control, r)
}

func escape(text, kept string) string {
	var out strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		steers := Steers(r) || r == utf8.RuneError && size == 1
		if steers && !strings.ContainsRune(kept, r) {
			quoted := strconv.QuoteToASCII(text[:size])
			out.WriteString(quoted[1 : len(quoted)-1])
		} else {
			out.WriteString(text[:size])
		}
		text = text[size:]
	}
	return out.String()
}
