package timeline

import (
	"fmt"
	"strings"

	"github.com/BurntSushi/toml"
)

// The TOML library's time and memory grow with the depth and length of each full key, and with how many differ.
const (
	maxFileBytes = 16 << 20
	maxEntries   = 1_000_000
	maxFullKeys  = 100_000
	maxTables    = 300_000
	maxDepth     = 16
	maxKeyBytes  = 256
)

// outline is the shape of a TOML value with the place of each piece, which the TOML library does not keep.
type outline struct {
	line  int
	keys  map[string]*outline
	items []*outline
	// scalar is one more than its index in the scanner's scalars, or 0 for a table or a list.
	scalar int
	// written is where a scalar is written, with any spaces after it.
	written textSpan
	isList  bool
	// fullKey numbers the full key that leads here, which the items of a list share. depth and keyBytes measure it.
	fullKey, depth, keyBytes int
}

// textSpan is a piece of a text. Its start counts back from the text's end, which is all that the scanner knows.
type textSpan struct{ fromEnd, size int32 }

// keyStep is a full key, as a name under another.
type keyStep struct {
	parent int
	name   string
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
	rest string
	line int
	// entries counts the key names and list items read.
	entries  int
	tables   int
	fullKeys map[keyStep]int
	// limit is the limit that ended the scan.
	limit *fault
	// repeated is the first key given twice. The library lets some of these through, and drops a value.
	repeated *fault
	// scalars is the text of each value that is neither a table nor a list.
	scalars []string
}

func (s *scanner) document() *outline {
	s.line, s.fullKeys = 1, map[keyStep]int{}
	root := &outline{}
	table := root
	for s.skipBlank(); s.rest != ""; s.skipBlank() {
		switch {
		case s.accept("[["):
			list, _ := s.keyPath(root)
			table, list.isList = s.addItem(list), true
			s.accept("]]")
		case s.accept("["):
			table, _ = s.keyPath(root)
			s.accept("]")
		default:
			s.assignment(table)
		}
	}
	return root
}

func (s *scanner) assignment(table *outline) {
	start := s.rest
	entry, isNew := s.keyPath(table)
	name := strings.TrimSpace(start[:len(start)-len(s.rest)])
	if !s.accept("=") {
		if name == "" {
			s.advance(1)
		}
		return
	}
	if !isNew && s.repeated == nil {
		s.repeated = &fault{line: s.line, message: fmt.Sprintf("%s is given twice; the first is on line %d", name, entry.line)}
	}
	s.skipSpace()
	s.value(entry)
}

// keyPath reads a dotted key and returns the entry that it names, adding what is new.
func (s *scanner) keyPath(at *outline) (entry *outline, isNew bool) {
	for {
		s.skipSpace()
		at, isNew = s.addKey(at, s.keyName())
		s.skipSpace()
		if !s.accept(".") {
			return at, isNew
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
	switch start := s.rest; {
	case s.accept("["):
		into.isList = true
		s.sequence("]", func() { s.value(s.addItem(into)) })
	case s.accept("{"):
		s.sequence("}", func() { s.assignment(into) })
	case s.quoted() == "" && s.until("\n#,[]{}\"'") == "":
		s.advance(1)
	default:
		s.scalars = append(s.scalars, start[:len(start)-len(s.rest)])
		into.scalar, into.written = len(s.scalars), textSpan{int32(len(start)), int32(len(start) - len(s.rest))}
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

func (s *scanner) addKey(table *outline, name string) (entry *outline, isNew bool) {
	if entry = table.keys[name]; entry != nil {
		return s.count(entry), false
	}
	step := keyStep{table.fullKey, name}
	if s.fullKeys[step] == 0 {
		number := len(s.fullKeys) + 1
		s.fullKeys[step] = number
	}
	if table.keys == nil {
		table.keys = map[string]*outline{}
		s.tables++
	}
	entry = &outline{line: s.line, fullKey: s.fullKeys[step], depth: table.depth + 1, keyBytes: table.keyBytes + len(name)}
	table.keys[name] = entry
	return s.count(entry), true
}

func (s *scanner) addItem(list *outline) *outline {
	item := &outline{line: s.line, fullKey: list.fullKey, depth: list.depth + 1, keyBytes: list.keyBytes}
	list.items = append(list.items, item)
	return s.count(item)
}

// count holds an entry to the limits.
func (s *scanner) count(entry *outline) *outline {
	s.entries++
	switch {
	case entry.depth > maxDepth:
		s.stop("tables and lists are nested past the limit of %d levels", maxDepth)
	case entry.keyBytes > maxKeyBytes:
		s.stop("a key, with the names of the tables around it, passes the limit of %d bytes", maxKeyBytes)
	case entry.fullKey > maxFullKeys:
		s.stop("the file passes the limit of %d different keys", maxFullKeys)
	case s.tables > maxTables:
		s.stop("the file passes the limit of %d tables", maxTables)
	case s.entries > maxEntries:
		s.stop("the file passes the limit of %d keys and list items", maxEntries)
	}
	return entry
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
