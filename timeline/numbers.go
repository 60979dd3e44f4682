package timeline

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
)

// NumberName says which number of a stage file is meant, in a way that outlasts edits to the rest of the file.
type NumberName struct {
	// Part is the name of the event or phase, or "" for the player's pattern.
	Part string
	// Key leads from the args to the number, as in "speed" or "rings[2].count". Lists count from 1, as in Lua.
	Key string
}

// Number is a number in the args of an event, a phase or the player's pattern.
type Number struct {
	NumberName
	Value float64
	// Whole is true if it is written as an integer.
	Whole bool
	// Text is how it is written.
	Text string
	Line int

	// arg is the key of the args that holds it, and start is the offset of its first byte in the file.
	arg   string
	start int
}

// SetBy gives the last of some KEY=VALUE assignments that replaces the number, or "".
func (n *Number) SetBy(assignments []string) string {
	for _, assignment := range slices.Backward(assignments) {
		if key, _, _ := strings.Cut(assignment, "="); strings.TrimSpace(key) == n.arg {
			return assignment
		}
	}
	return ""
}

// Numbers lists the numbers in all the args of a stage file, in the file's order. The error is that of Parse.
func Numbers(path string, source []byte) ([]Number, error) {
	stage, top, err := parseFile(path, source)
	if err != nil {
		return nil, err
	}
	found := numberFinder{}
	if found.text, err = plainText(source); err != nil {
		return nil, err
	}
	found.inPart("", top.get("player"))
	for i, event := range top.get("event").items() {
		found.inPart(stage.Events[i].Name, event)
		for j, phase := range event.get("phase").items() {
			found.inPart(stage.Events[i].Boss.Phases[j].Name, phase)
		}
	}
	slices.SortFunc(found.numbers, func(a, b Number) int { return cmp.Compare(a.start, b.start) })
	inSource := sourceOffsets(source, found.text)
	for i := range found.numbers {
		found.numbers[i].start = inSource(found.numbers[i].start)
	}
	return found.numbers, nil
}

// numberFinder collects numbers, each with its start in the plain text.
type numberFinder struct {
	text    string
	numbers []Number
}

func (f *numberFinder) inPart(name string, table node) {
	args := table.get("args")
	keys, _ := args.keys()
	for _, key := range keys {
		f.inValue(Number{NumberName: NumberName{name, keyText(key)}, arg: key}, args.get(key))
	}
}

func (f *numberFinder) inValue(number Number, n node) {
	path := number.Key
	switch raw := n.raw.(type) {
	case int64:
		number.Value, number.Whole = float64(raw), true
		f.add(number, n.shape)
	case float64:
		number.Value = raw
		f.add(number, n.shape)
	case []any:
		for i, item := range n.items() {
			number.Key = fmt.Sprintf("%s[%d]", path, i+1)
			f.inValue(number, item)
		}
	case map[string]any:
		for key := range raw {
			number.Key = path + "." + keyText(key)
			f.inValue(number, n.get(key))
		}
	}
}

func (f *numberFinder) add(number Number, shape *outline) {
	number.Line, number.start = shape.line, len(f.text)-int(shape.written.fromEnd)
	number.Text = strings.TrimSpace(f.text[number.start:][:shape.written.size])
	f.numbers = append(f.numbers, number)
}

// keyText quotes a key that could be taken for several.
func keyText(key string) string {
	if key == "" || strings.ContainsAny(key, `.[]"`) {
		return strconv.Quote(key)
	}
	return key
}

// WithNumbers gives a stage file in which some of its Numbers have other values. Every other byte is as it was.
func WithNumbers(path string, source []byte, values map[NumberName]float64) ([]byte, error) {
	numbers, err := Numbers(path, source)
	if err != nil {
		return nil, err
	}
	e, edited := encodingOf(source), make([]byte, 0, len(source))
	copied, used := 0, 0
	for _, number := range numbers {
		value, given := values[number.NumberName]
		if !given {
			continue
		}
		if math.IsNaN(value) || math.IsInf(value, 0) || number.Whole && (value != math.Floor(value) || math.Abs(value) >= 1<<63) {
			return nil, fmt.Errorf("%s:%d: %.100q cannot be written as %v", path, number.Line, number.Key, value)
		}
		edited = e.appendASCII(append(edited, source[copied:number.start]...), number.Format(value))
		copied, used = number.start+e.width*len(number.Text), used+1
	}
	if used < len(values) {
		return nil, fmt.Errorf("%s: a number that is to be changed is not in the file", path)
	}
	return append(edited, source[copied:]...), nil
}

// Format writes a value as the number is written: a float with the fewest digits that give it, and an integer in the same base.
func (n *Number) Format(value float64) string {
	size := math.Abs(value)
	switch {
	case value == n.Value:
		return n.Text
	case n.Whole:
		return n.formatWhole(int64(value))
	case value == 0:
		return "0.0"
	case size < 1e-7 || size >= 1e15:
		return strconv.FormatFloat(value, 'e', -1, 64)
	case value == math.Floor(value):
		return decimal(value) + ".0"
	}
	return decimal(value)
}

func (n *Number) formatWhole(value int64) string {
	// TOML has no sign in the other bases.
	if len(n.Text) < 3 || n.Text[0] != '0' || value < 0 {
		return strconv.FormatInt(value, 10)
	}
	prefix, digits := n.Text[:2], strings.ReplaceAll(n.Text[2:], "_", "")
	verb := prefix[1:]
	if digits != strings.ToLower(digits) {
		verb = "X"
	}
	return prefix + fmt.Sprintf("%0*"+verb, len(digits), value)
}
