package input

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"
	"unicode"

	encoding "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"stagerun/internal/diag"
	"stagerun/internal/userfile"
)

// MaxTicks is the length of the longest inputs file or replay: 24 hours.
const MaxTicks = 24 * 60 * 60 * 60

// A file with this many bad lines is some other kind of file.
const maxProblems = 20

const maxFileBytes = 256 << 20

// Load reads and parses an inputs file.
func Load(path string) ([]Keys, error) {
	text, err := userfile.Read(os.Open, path, maxFileBytes)
	if err != nil {
		return nil, diag.Errorf(path, 0, "%s", diag.Reason(err))
	}
	return Parse(path, text)
}

// Parse reads an inputs file, in which each line is a count of ticks and the keys held for them.
// It returns the keys of each tick, or a diag.List.
func Parse(path string, text []byte) ([]Keys, error) {
	text, _, err := transform.Bytes(encoding.BOMOverride(transform.Nop), text)
	if err != nil {
		return nil, diag.List{diag.Errorf(path, 0, "%v", err)}
	}
	if bytes.IndexByte(text, 0) >= 0 {
		return nil, diag.List{diag.Errorf(path, 0, "it is not text; stagerun info REPLAY --inputs FILE writes out the inputs of a replay")}
	}
	var inputs []Keys
	var problems diag.List
	number := 0
	for line := range strings.Lines(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text))) {
		number++
		count, keys, err := parseRun(line)
		if err != nil {
			if problems = append(problems, diag.Errorf(path, number, "%v", err)); len(problems) == maxProblems {
				break
			}
			continue
		}
		if count > uint64(MaxTicks-len(inputs)) {
			return nil, append(problems, diag.Errorf(path, number, "the inputs pass the limit of %d ticks (24 hours)", MaxTicks))
		}
		for range count {
			inputs = append(inputs, keys)
		}
	}
	if len(problems) > 0 {
		return nil, problems
	}
	return inputs, nil
}

// parseRun reads one line. An empty one is a run of no ticks.
func parseRun(line string) (count uint64, keys Keys, err error) {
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
		bit := slices.Index(names, strings.ToLower(word))
		if bit < 0 {
			return 0, 0, unknownKey(word)
		}
		keys |= 1 << bit
	}
	return count, keys, nil
}

func unknownKey(word string) error {
	if isDigits(word) {
		return fmt.Errorf("a second number, %.40s: a line has one count of ticks, written with digits only", word)
	}
	hint := diag.Suggest(word, names)
	if hint == "" {
		hint = " (the keys are " + All.String() + ")"
	}
	return fmt.Errorf("unknown key %.40q%s", word, hint)
}

func isSeparator(r rune) bool {
	return unicode.IsSpace(r) || strings.ContainsRune(`,;|+"`, r)
}

func isDigits(word string) bool {
	return strings.Trim(word, "0123456789") == ""
}

// Write writes the text that Parse reads, a line for each run of equal inputs.
func Write(w io.Writer, inputs []Keys) error {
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
