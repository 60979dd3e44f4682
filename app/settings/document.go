package settings

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/BurntSushi/toml"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"stagerun/app/window"
	"stagerun/internal/diag"
)

const (
	largestSize = 16384
	// The TOML library's time grows with the square of a file's nesting, and with its length for each entry that is located.
	maxMarks = 2000
)

// document is a file's text, and what it says.
type document struct {
	Settings
	File
	text     string
	encoding encoding.Encoding
	meta     toml.MetaData
	// numbers is where the volume, the width and the height are written.
	numbers  map[string]toml.Position
	given    []binding
	problems diag.List
}

// entry is a name and its value.
type entry struct {
	// name is folded, and spelt is as the user wrote it.
	name, spelt string
	at          toml.Position
	raw         toml.Primitive
	value       any
}

// UnmarshalTOML keeps the value and fails, since the library tells the place of a value only in an error.
func (e *entry) UnmarshalTOML(value any) error {
	e.value = value
	return errors.ErrUnsupported
}

var encodings = map[string]encoding.Encoding{
	"\xef\xbb\xbf": unicode.UTF8BOM,
	"\xff\xfe":     unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
	"\xfe\xff":     unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
}

func (f File) parse(data []byte) *document {
	d := &document{File: f, Settings: Settings{Volume: FullVolume}, encoding: encoding.Nop, numbers: map[string]toml.Position{}}
	d.Bindings.Keyboard, d.Bindings.Gamepad = map[string][]window.Key{}, map[string][]window.Key{}
	for mark, marked := range encodings {
		if bytes.HasPrefix(data, []byte(mark)) {
			d.encoding = marked
		}
	}
	// These decoders replace what they cannot read, and never fail.
	d.text, _ = d.encoding.NewDecoder().String(string(data))
	for _, e := range d.entries(d.decode()) {
		switch e.name {
		case "volume":
			d.number(e, &d.Volume, 0, FullVolume)
		case "width":
			d.number(e, &d.Size.X, window.LeastWidth, largestSize)
		case "height":
			d.number(e, &d.Size.Y, window.LeastHeight, largestSize)
		case "keys":
			d.bindings(e, keyboard, d.Bindings.Keyboard)
		case "gamepad":
			d.bindings(e, gamepad, d.Bindings.Gamepad)
		default:
			if _, isAction := d.action(e.name); isAction {
				d.fail(e, "%s belongs below the line [keys] or [gamepad]", e.spelt)
			} else {
				d.fail(e, "unknown setting %q%s", e.spelt, cmp.Or(diag.Suggest(e.name, topNames), "; the settings are "+strings.Join(topNames, ", ")))
			}
		}
	}
	return d
}

var topNames = []string{"volume", "width", "height", "keys", "gamepad"}

func (d *document) decode() (top map[string]toml.Primitive) {
	// Old line ends are replaced byte for byte, so that places in the text stay true.
	text := strings.NewReplacer("\r\n", " \n", "\r", "\n", "\uFEFF", "   ").Replace(d.text)
	marks := 0
	for line := range strings.Lines(text) {
		if !strings.HasPrefix(strings.TrimSpace(line), "#") {
			marks += strings.Count(line, "=") + strings.Count(line, "[") + strings.Count(line, ".")
		}
	}
	if marks > maxMarks {
		d.fail(entry{}, "the file passes the limit of %d names and lists", maxMarks)
		return nil
	}
	// The library panics on some malformed text instead of reporting it.
	defer func() {
		if recover() != nil {
			d.fail(entry{}, "this is not valid TOML")
			top = nil
		}
	}()
	var err error
	if d.meta, err = toml.Decode(text, &top); err != nil {
		syntax, _ := errors.AsType[toml.ParseError](err)
		d.fail(entry{at: syntax.Position}, "%.200s%s", cmp.Or(syntax.Message, err.Error()), syntaxHint(syntax.Message))
		return nil
	}
	return top
}

func syntaxHint(message string) string {
	switch {
	case strings.Contains(message, "has already been defined"):
		return " (it is also further up; edit it there)"
	case strings.Contains(message, "UTF-8"):
		return " (save the file as UTF-8)"
	case strings.Contains(message, `'\u00a0'`):
		return " (that is a no-break space; type a plain one)"
	case strings.ContainsAny(message, "“”‘’"):
		return ` (TOML needs straight quotes, such as ")`
	case strings.HasPrefix(message, "expected value"), strings.HasPrefix(message, "expected a top-level item to end"):
		return ` (keys need quotes, and several need brackets, as in left = ["a", "left"])`
	}
	return ""
}

// entries gives those of a table in the order of the file.
func (d *document) entries(table map[string]toml.Primitive) (entries []entry) {
	for spelt, raw := range table {
		e := entry{name: strings.ReplaceAll(fold(spelt), "-", "_"), spelt: spelt, raw: raw}
		located, _ := errors.AsType[toml.ParseError](d.meta.PrimitiveDecode(raw, &e))
		e.at = located.Position
		entries = append(entries, e)
	}
	slices.SortFunc(entries, func(a, b entry) int { return cmp.Or(a.at.Start-b.at.Start, strings.Compare(a.spelt, b.spelt)) })
	lines := map[string]int{}
	return slices.DeleteFunc(entries, func(e entry) bool {
		first, repeated := lines[e.name]
		if lines[e.name] = e.at.Line; repeated {
			d.fail(e, "%s is given twice; it is also on line %d", e.spelt, first)
		}
		return repeated
	})
}

// fold makes one name of "Page Up", "page_up" and "page-up".
func fold(name string) string {
	return strings.Join(strings.Fields(strings.ReplaceAll(strings.ToLower(name), "_", " ")), "-")
}

func (d *document) fail(e entry, format string, args ...any) {
	const mostProblems = 20
	if len(d.problems) < mostProblems {
		d.problems = append(d.problems, diag.Errorf(d.Path, e.at.Line, format, args...))
	}
}

// number also takes 0, which is below the least size.
func (d *document) number(e entry, into *int, least, most int) {
	n, isWhole := e.value.(int64)
	if !isWhole || n != 0 && (n < int64(least) || n > int64(most)) {
		d.fail(e, "%s must be a whole number from %d to %d, with no quotes", e.spelt, least, most)
		return
	}
	*into, d.numbers[e.name] = int(n), e.at
}

// with gives the file with some numbers changed, in its own encoding. A number that it lacks goes at its top.
func (d *document) with(changes map[string]int) []byte {
	text, lineEnd := d.text, "\n"
	if strings.Contains(text, "\r\n") {
		lineEnd = "\r\n"
	}
	// The last comes first, so that the places of the others stay true.
	start := func(name string) int { return d.numbers[name].Start }
	for _, name := range slices.SortedFunc(maps.Keys(changes), func(a, b string) int { return cmp.Or(start(b)-start(a), strings.Compare(a, b)) }) {
		if at, written := d.numbers[name]; written {
			text = text[:at.Start] + strconv.Itoa(changes[name]) + text[at.Start+at.Len:]
		} else {
			text = fmt.Sprint(name, " = ", changes[name], lineEnd, text)
		}
	}
	text, _ = d.encoding.NewEncoder().String(text)
	return []byte(text)
}
