package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"unicode/utf8"

	"stagerun/internal/diag"
)

// JSON writes one object on one line, safe to print to a terminal.
func JSON[T any](w io.Writer, value T) error {
	text, err := marshal(value)
	if err == nil {
		_, err = w.Write(append(text, '\n'))
	}
	return err
}

// marshal also escapes the controls that JSON allows in a string, such as U+009B and U+202E.
func marshal[T any](value T) ([]byte, error) {
	text, err := json.Marshal(value)
	if !bytes.ContainsFunc(text, diag.Steers) {
		return text, err
	}
	var escaped []byte
	for _, r := range string(text) {
		if diag.Steers(r) {
			escaped = fmt.Appendf(escaped, `\u%04x`, r)
		} else {
			escaped = utf8.AppendRune(escaped, r)
		}
	}
	return escaped, nil
}
