package replay

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"unicode"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"stagerun/internal/diag"
)

// Input is the set of keys held during one step.
type Input uint8

// The keys.
const (
	Left Input = 1 << iota
	Right
	Up
	Down
	Focus
	Shoot
	Bomb

	allKeys = Bomb<<1 - 1
)

// keyNames is in the order of the bits.
var keyNames = []string{"left", "right", "up", "down", "focus", "shoot", "bomb"}

// A file with this many bad lines is some other kind of file.
const maxInputProblems = 20

// String names the keys as an inputs file does: "left focus", or "" for none.
func (in Input) String() string {
	var held []string
	for bit, name := range keyNames {
		if in&(1<<bit) != 0 {
			held = append(held, name)
		}
	}
	return strings.Join(held, " ")
}

// ParseInputs reads an inputs file, in which each line is a count of ticks and the keys held for them.
// It returns one Input for each tick, or a diag.List.
func ParseInputs(path string, text []byte) ([]Input, error) {
	text, _, err := transform.Bytes(encoding.BOMOverride(transform.Nop), text)
	if err != nil {
		return nil, diag.List{diag.Errorf(path, 0, "%v", err)}
	}
	var inputs []Input
	var problems diag.List
	number := 0
	for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text))) {
		number++
		count, input, err := parseRun(line)
		if err != nil {
			if problems = append(problems, diag.Errorf(path, number, "%v", err)); len(problems) == maxInputProblems {
				break
			}
			continue
		}
		if count > uint64(MaxTicks-len(inputs)) {
			return nil, append(problems, diag.Errorf(path, number, "the inputs pass the limit of %d ticks (24 hours)", MaxTicks))
		}
		for range count {
			inputs = append(inputs, input)
		}
	}
	if len(problems) > 0 {
		return nil, problems
	}
	return inputs, nil
}

// parseRun reads one line. An empty one is a run of no ticks.
func parseRun(line string) (count uint64, input Input, err error) {
	line, _, _ = strings.Cut(line, "#")
	counted := false
	for word := range strings.FieldsFuncSeq(line, isSeparator) {
		if !counted {
			if !isDigits(word) {
				return 0, 0, fmt.Errorf(`a line starts with a whole number of ticks, as in "30 left shoot", not with %.40q`, word)
			}
			// Overflow gives the largest count, which the caller refuses.
			count, _ = strconv.ParseUint(word, 10, 64)
			counted = true
			continue
		}
		bit := slices.Index(keyNames, strings.ToLower(word))
		if bit < 0 {
			return 0, 0, unknownKey(word)
		}
		input |= 1 << bit
	}
	return count, input, nil
}

func unknownKey(word string) error {
	if isDigits(word) {
		return fmt.Errorf("a second number, %.40s: a line has one count of ticks, written with digits only", word)
	}
	hint := diag.Suggest(word, keyNames)
	if hint == "" {
		hint = " (the keys are " + allKeys.String() + ")"
	}
	return fmt.Errorf("unknown key %.40q%s", word, hint)
}

func isSeparator(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune(`,;|+"`, r)
}

func isDigits(word string) bool {
	return strings.Trim(word, "0123456789") == ""
}

// WriteInputs writes the text that ParseInputs reads, a line for each run of equal inputs.
func WriteInputs(w io.Writer, inputs []Input) error {
	out := bufio.NewWriter(w)
	for len(inputs) > 0 {
		count := 1
		for count < len(inputs) && inputs[count] == inputs[0] {
			count++
		}
		fmt.Fprintln(out, strings.TrimSpace(strconv.Itoa(count)+" "+inputs[0].String()))
		inputs = inputs[count:]
	}
	return out.Flush()
}
