package timeline

import (
	"fmt"
	"strings"

	"github.com/BurntSushi/toml"
)

// The TOML library takes time and memory for each value in proportion to the depth and length of its full key.
const (
	maxFileBytes = 16 << 20
	maxValues    = 1_000_000
	maxDepth     = 16
	maxKeyBytes  = 256
)

// outline is the shape of a TOML value with the line of each piece, which the TOML library does not keep.
type outline struct {
	line  int
	keys  map[string]*outline
	items []*outline
	// depth and keyBytes measure the full key that leads here.
	depth, keyBytes int
}

// key is the outline of a table's entry, or failing that the table's own, whose line is the next best.
func (o *outline) key(name string) *outline {
	if entry := o.keys[name]; entry != nil {
		return entry
	}
	return o
}

func (o *outline) item(index int) *outline {
	if index < len(o.items) {
		return o.items[index]
	}
	return o
}

// fault is a problem that stops a whole text from being read.
type fault struct {
	line    int
	message string
	isLimit bool
}

// scanner outlines TOML text. It leaves syntax to the library, and makes progress over any text.
type scanner struct {
	rest   string
	line   int
	values int
	// limit is the limit that ended the scan.
	limit *fault
	// repeated is the first key given twice. The library lets some of these through, and drops a value.
	repeated *fault
}

func (s *scanner) document() *outline {
	root := &outline{}
	table := root
	for s.skipBlank(); s.rest != ""; s.skipBlank() {
		if s.accept("[[") {
			table = s.addItem(s.keyPath(root))
			s.accept("]]")
		} else if s.accept("[") {
			table = s.keyPath(root)
			s.accept("]")
		} else {
			s.assignment(table)
		}
	}
	return root
}

func (s *scanner) assignment(table *outline) {
	before, start := s.values, s.rest
	entry := s.keyPath(table)
	name := strings.TrimSpace(start[:len(start)-len(s.rest)])
	if !s.accept("=") {
		if name == "" {
			s.advance(1)
		}
		return
	}
	if s.values == before && s.repeated == nil {
		s.repeated = &fault{line: s.line, message: fmt.Sprintf("%s is given twice; the first is on line %d", name, entry.line)}
	}
	s.skipSpace()
	s.value(entry)
}

// keyPath reads a dotted key and returns the entry that it names, adding what is new.
func (s *scanner) keyPath(at *outline) *outline {
	for {
		s.skipSpace()
		at = s.addKey(at, s.keyName())
		s.skipSpace()
		if !s.accept(".") {
			return at
		}
		if len(at.items) > 0 {
			at = at.items[len(at.items)-1]
		}
	}
}

func (s *scanner) keyName() string {
	quoted := s.quoted()
	if quoted == "" {
		return s.until(" \t\n.=#,[]{}\"'")
	}
	if len(quoted) >= 2 && !strings.Contains(quoted, `\`) {
		return quoted[1 : len(quoted)-1]
	}
	var unescaped struct{ Key string }
	if _, err := toml.Decode("Key = "+quoted, &unescaped); err != nil {
		return quoted
	}
	return unescaped.Key
}

func (s *scanner) value(into *outline) {
	switch {
	case s.accept("["):
		s.sequence("]", func() { s.value(s.addItem(into)) })
	case s.accept("{"):
		s.sequence("}", func() { s.assignment(into) })
	case s.quoted() == "" && s.until("\n#,[]{}\"'") == "":
		s.advance(1)
	}
}

func (s *scanner) sequence(closer string, element func()) {
	for s.skipBlank(); s.rest != "" && !s.accept(closer); s.skipBlank() {
		if !s.accept(",") {
			element()
		}
	}
}

// quoted takes a string with its quotes, if one is next.
func (s *scanner) quoted() string {
	text := s.rest
	if text == "" || text[0] != '"' && text[0] != '\'' {
		return ""
	}
	quote := text[:1]
	if len(text) >= 3 && text[1] == text[0] && text[2] == text[0] {
		quote = text[:3]
	}
	end := len(quote)
	for end < len(text) && !strings.HasPrefix(text[end:], quote) {
		if len(quote) == 1 && text[end] == '\n' {
			return s.advance(end)
		}
		if text[end] == '\\' && text[0] == '"' {
			end++
		}
		end++
	}
	end += len(quote)
	// A multi-line string may end in quotes of its own.
	for len(quote) == 3 && end < len(text) && text[end] == text[0] {
		end++
	}
	return s.advance(end)
}

func (s *scanner) addKey(table *outline, name string) *outline {
	entry := table.keys[name]
	if entry == nil {
		if table.keys == nil {
			table.keys = map[string]*outline{}
		}
		entry = s.add(table, len(name))
		table.keys[name] = entry
	}
	return entry
}

func (s *scanner) addItem(list *outline) *outline {
	item := s.add(list, 0)
	list.items = append(list.items, item)
	return item
}

func (s *scanner) add(parent *outline, nameBytes int) *outline {
	child := &outline{line: s.line, depth: parent.depth + 1, keyBytes: parent.keyBytes + nameBytes}
	s.values++
	switch {
	case child.depth > maxDepth:
		s.stop("tables and lists are nested past the limit of %d levels", maxDepth)
	case child.keyBytes > maxKeyBytes:
		s.stop("a key, with the names of the tables around it, passes the limit of %d bytes", maxKeyBytes)
	case s.values > maxValues:
		s.stop("the file passes the limit of %d values", maxValues)
	}
	return child
}

func (s *scanner) stop(format string, limit int) {
	if s.limit == nil {
		s.limit = &fault{line: s.line, message: fmt.Sprintf(format, limit), isLimit: true}
	}
	s.rest = ""
}

func (s *scanner) advance(size int) string {
	taken := s.rest[:min(size, len(s.rest))]
	s.rest = s.rest[len(taken):]
	s.line += strings.Count(taken, "\n")
	return taken
}

func (s *scanner) accept(token string) (found bool) {
	s.rest, found = strings.CutPrefix(s.rest, token)
	return found
}

func (s *scanner) until(stops string) string {
	if end := strings.IndexAny(s.rest, stops); end >= 0 {
		return s.advance(end)
	}
	return s.advance(len(s.rest))
}

func (s *scanner) skipSpace() {
	s.rest = strings.TrimLeft(s.rest, " \t")
}

// skipBlank passes spaces, line breaks and comments.
func (s *scanner) skipBlank() {
	for {
		s.advance(len(s.rest) - len(strings.TrimLeft(s.rest, " \t\n")))
		if !s.accept("#") {
			return
		}
		s.until("\n")
	}
}
