package timeline

import (
	"fmt"
	"maps"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"stagerun/internal/diag"
)

const backslashHint = `between double quotes a backslash starts an escape; write paths with "/"`

// findings collects the problems of one file.
type findings struct {
	path     string
	problems diag.List
}

func (f *findings) add(line int, format string, args ...any) {
	f.problems = append(f.problems, diag.Errorf(f.path, line, format, args...))
}

func (f *findings) inLineOrder() diag.List {
	slices.SortStableFunc(f.problems, func(a, b *diag.Error) int { return a.Line - b.Line })
	return f.problems
}

// node is a decoded TOML value with its place in the file, or the absence of one.
// Its readers report a value of the wrong kind, and give a zero or the fallback for that and for an absent one.
type node struct {
	raw any
	// name is what messages call it.
	name     string
	shape    *outline
	findings *findings
}

func (n node) given() bool {
	return n.raw != nil
}

// line is that of the table around it if the node is absent.
func (n node) line() int {
	return n.shape.line
}

func (n node) report(format string, args ...any) {
	n.findings.add(n.line(), format, args...)
}

func (n node) mustBe(what string) {
	if n.given() {
		n.report("%s must be %s, not %s", n.name, what, n.describe())
	}
}

func (n node) describe() string {
	switch raw := n.raw.(type) {
	case string:
		return fmt.Sprintf("the text %.40q", raw)
	case int64, float64, bool:
		return strings.ToLower(fmt.Sprint(raw))
	case time.Time:
		return "a date or time of day"
	case map[string]any:
		return "a table"
	}
	return "a list"
}

func (n node) get(key string) node {
	table, _ := n.raw.(map[string]any)
	return node{table[key], key, n.shape.key(key), n.findings}
}

// keys gives the keys of a table in order, and whether the node is one.
func (n node) keys() ([]string, bool) {
	table, ok := n.raw.(map[string]any)
	if !ok {
		n.mustBe("a table")
	}
	return slices.Sorted(maps.Keys(table)), ok
}

// section checks that the node is a table with only the keys of a section, and reports whether it is a table.
func (n node) section(s section) bool {
	keys, ok := n.keys()
	for _, key := range keys {
		if !slices.Contains(s.keys, key) {
			n.get(key).report("unknown key %q %s%s", key, s.where, s.hint(key))
		}
	}
	return ok
}

// items gives the items of a list, or nil for anything else.
func (n node) items() []node {
	raw, ok := n.raw.([]any)
	if !ok {
		return nil
	}
	items := make([]node, len(raw))
	for i, item := range raw {
		items[i] = node{item, n.name, n.shape.item(i), n.findings}
	}
	return items
}

// sections gives the tables of a list such as [[event]], with their keys checked.
func (n node) sections(s section) []node {
	items := n.items()
	if _, single := n.raw.(map[string]any); single {
		n.report("write %s, with double brackets", s.header)
		items = []node{n}
	} else if items == nil {
		n.mustBe("a list of " + s.header + " tables")
	}
	return slices.DeleteFunc(items, func(item node) bool { return !item.section(s) })
}

func (n node) text() (string, bool) {
	text, ok := n.raw.(string)
	if !ok {
		n.mustBe("text in quotes")
	}
	return text, ok
}

func (n node) flag() bool {
	flag, ok := n.raw.(bool)
	if !ok {
		n.mustBe("true or false")
	}
	return flag
}

// span is the values that a number may take.
type span struct {
	low, high float64
	whole     bool
}

func (s span) holds(number float64) bool {
	return number >= s.low && number <= s.high && (!s.whole || number == math.Floor(number))
}

func (s span) String() string {
	kind := "a number"
	if s.whole {
		kind = "a whole number"
	}
	return fmt.Sprintf("%s from %s to %s", kind, decimal(s.low), decimal(s.high))
}

func decimal(number float64) string {
	return strconv.FormatFloat(number, 'f', -1, 64)
}

func (n node) number(allowed span, fallback float64) float64 {
	number, ok := n.raw.(float64)
	if integer, isInteger := n.raw.(int64); isInteger {
		number, ok = float64(integer), true
	}
	if ok && allowed.holds(number) {
		return number
	}
	if n.given() {
		n.mustBe(allowed.String())
	}
	return fallback
}

// time reads a time of at least least ticks.
func (n node) time(least int) int {
	var text string
	switch raw := n.raw.(type) {
	case string:
		text = raw
	case int64:
		text = strconv.FormatInt(raw, 10)
	case float64:
		// 2.0 is as likely to mean seconds as 1.5 is.
		if text = decimal(raw); raw == math.Floor(raw) && raw != 0 {
			text += ".0"
		}
	default:
		n.mustBe(`ticks or a time in quotes, such as 90, "1.5s" or "1:30"`)
		return 0
	}
	ticks, err := ParseTime(text)
	if err != nil {
		n.report("%s: %v", n.name, err)
	} else if ticks < least {
		n.report("%s must be at least %d tick; leave it out to have none", n.name, least)
	}
	return ticks
}

// path reads the path of a file in the stage's folder.
func (n node) path() string {
	text, ok := n.text()
	if !ok {
		return ""
	}
	clean := path.Clean(strings.ReplaceAll(strings.TrimFunc(text, func(r rune) bool { return unicode.Is(unicode.Zs, r) }), `\`, "/"))
	switch {
	case strings.ContainsFunc(text, unicode.IsControl):
		n.report("%s: %.200q holds a control character (%s)", n.name, text, backslashHint)
	case clean == ".":
		n.mustBe("the path of a file")
	case path.IsAbs(clean) || strings.IndexByte(clean, ':') == 1:
		n.report("%s: %.200q is an absolute path; give it from the stage file's folder", n.name, text)
	case clean == ".." || strings.HasPrefix(clean, "../"):
		n.report("%s: %.200q leaves the stage file's folder", n.name, text)
	default:
		return clean
	}
	return ""
}
