package timeline

import (
	"errors"
	"fmt"
	"strings"

	"github.com/BurntSushi/toml"
)

// bareValue matches a line that gives a key one value with no quotes.
var bareValue = lazyRegexp(`^\s*([\w.-]+)\s*=\s*([^\s"'\[{#][^"'#]*?)\s*(?:#.*)?$`)

// decode reads TOML into maps, because decoding into structs ignores letter case and wraps negative numbers.
func decode(source []byte) (map[string]any, *outline, *fault) {
	if len(source) > maxFileBytes {
		return nil, nil, &fault{message: fmt.Sprintf("the file passes the limit of %d MB", maxFileBytes>>20), isLimit: true}
	}
	text, err := plainText(source)
	if err != nil {
		return nil, nil, &fault{message: err.Error()}
	}
	// The library passes over a second byte order mark, even one that is not valid UTF-8.
	scan := scanner{rest: strings.TrimLeft(text, "\uFEFF\uFFFD")}
	shape := scan.document()
	if scan.limit != nil {
		return nil, nil, scan.limit
	}
	_, bad := unmarshal(text)
	if scan.repeated != nil && (bad == nil || scan.repeated.line <= bad.line) {
		bad = scan.repeated
	}
	if bad != nil {
		return nil, shape, bad
	}
	// The library knows a value's type only by its full key, which the items of a list share, and so drops values beside
	// an empty key, or where two events give one key two types. It is left the syntax and the scalars.
	decoded, bad := unmarshal("scalars = [" + strings.Join(scan.scalars, ",") + "]")
	if bad != nil {
		return nil, shape, bad
	}
	scalars, _ := decoded["scalars"].([]any)
	values, _ := shape.fill(scalars, &bad).(map[string]any)
	return values, shape, bad
}

// fill makes the value that has this outline. It sets bad if a key has been given values of two kinds.
func (o *outline) fill(scalars []any, bad **fault) any {
	if o.keys != nil && (o.isList || o.scalar > 0) || o.isList && o.scalar > 0 {
		if *bad == nil || o.line < (*bad).line {
			*bad = &fault{line: o.line, message: "this key is given again further down, as a table"}
		}
	}
	switch {
	case o.scalar > 0:
		return scalars[o.scalar-1]
	case o.isList:
		list := make([]any, len(o.items))
		for i, item := range o.items {
			list[i] = item.fill(scalars, bad)
		}
		return list
	}
	table := make(map[string]any, len(o.keys))
	for key, entry := range o.keys {
		table[key] = entry.fill(scalars, bad)
	}
	return table
}

func unmarshal(text string) (values map[string]any, bad *fault) {
	// The library panics on some malformed text instead of reporting it.
	defer func() {
		if recover() != nil {
			bad = &fault{message: "this is not valid TOML"}
		}
	}()
	_, err := toml.Decode(text, &values)
	if syntax, ok := errors.AsType[toml.ParseError](err); ok {
		line := max(syntax.Position.Line, 1)
		return nil, &fault{line: line, message: fmt.Sprintf("%.200s%s", syntax.Message, syntaxHint(syntax.Message, lineOf(text, line)))}
	} else if err != nil {
		return nil, &fault{message: err.Error()}
	}
	return values, nil
}

func lineOf(text string, number int) string {
	for line := range strings.Lines(text) {
		if number--; number == 0 {
			return strings.TrimSpace(line)
		}
	}
	return ""
}

// syntaxHint gives the cure for the slips that stage files invite.
func syntaxHint(message, line string) string {
	switch {
	case strings.Contains(message, "UTF-8 byte"):
		return " (save the file as UTF-8)"
	case strings.Contains(message, `'\u00a0'`):
		return " (that is a no-break space; type a plain one)"
	case strings.HasPrefix(line, "--"), strings.HasPrefix(line, "//"):
		return " (a comment in TOML starts with #)"
	case (line == "[event]" || line == "[event.phase]") && strings.Contains(message, "already"):
		return " (write [" + line + "], with double brackets, for each)"
	case strings.ContainsAny(message, "“”‘’"):
		return ` (TOML needs straight quotes, such as ")`
	case strings.Contains(line, `\`) && (strings.Contains(message, "escape") || strings.Contains(message, "hexadecimal digits")):
		return " (" + backslashHint + ")"
	}
	match := bareValue().FindStringSubmatch(line)
	if match == nil || len(line) > maxKeyBytes {
		return ""
	}
	key, value := match[1], match[2]
	if lower := strings.ToLower(value); lower != value && (lower == "true" || lower == "false") {
		return fmt.Sprintf(" (write %s = %s)", key, lower)
	}
	if _, err := ParseTime(value); !isNumeric(value) && (err == nil || strings.HasPrefix(message, "expected value")) {
		return fmt.Sprintf(" (text and times need quotes: %s = %q)", key, value)
	}
	return ""
}

func isNumeric(text string) bool {
	return strings.Trim(text, "0123456789+-.,_") == ""
}
