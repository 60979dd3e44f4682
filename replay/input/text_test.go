package input

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"

	"stagerun/internal/diag"
)

func TestInputsAsTheyAreTyped(t *testing.T) {
	want := []Keys{Left | Focus, Left | Focus, 0, Bomb}
	for _, text := range []string{
		"2 left focus\n1\n1 bomb\n",
		"\uFEFF2 left focus\r\n1\r\n1 bomb",
		"# start\r2 left focus\r1\r1 bomb\r",
		"\n  2 LEFT Focus # slide\n\n0 up\n01#rest\n1 bomb bomb\n\n",
		"2,left,focus\n1,,\n,,\n1\tbomb\n",
		"\"2\";\"left+focus\"\n1;\n1\u00a0bomb",
		"\xff\xfe" + strings.Join(strings.Split("2 left focus\n1\n1 bomb", ""), "\x00") + "\x00",
	} {
		got, err := Parse("in.txt", []byte(text))
		if err != nil || !slices.Equal(got, want) {
			t.Errorf("Parse(%q) = %q, %v", text, got, err)
		}
	}
}

func TestBadInputs(t *testing.T) {
	for text, want := range map[string]string{
		"1 up\r\n\r\n3 lfet":      `in.txt:3: unknown key "lfet" (did you mean "left"?)`,
		"3 teleport":              `in.txt:1: unknown key "teleport" (the keys are left right up down focus shoot bomb)`,
		"left 30":                 `in.txt:1: a line starts with a whole number of ticks, as in "30 left shoot", not with "left"`,
		"-3 up":                   `not with "-3"`,
		"1.5 up":                  `not with "1.5"`,
		"1,000 up":                "a second number, 000",
		"x\ny":                    "in.txt:2: ",
		"5184000\n1":              "in.txt:2: the inputs pass the limit of 5184000 ticks (24 hours)",
		"99999999999999999999999": "in.txt:1: the inputs pass the limit",
	} {
		if _, err := Parse("in.txt", []byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got error %v, want %q", err, want)
		}
	}
	_, err := Parse("in.txt", bytes.Repeat([]byte("x\n"), 1000))
	if problems, _ := errors.AsType[diag.List](err); len(problems) != maxProblems {
		t.Errorf("%d problems were reported", len(problems))
	}
}

func TestWrite(t *testing.T) {
	var text strings.Builder
	err := Write(&text, []Keys{0, 0, Shoot | Left, All, All, 0})
	if err != nil || text.String() != "2\n1 left shoot\n2 left right up down focus shoot bomb\n1\n" {
		t.Errorf("wrote %q, %v", text.String(), err)
	}
	_, closed := io.Pipe()
	closed.Close()
	if err := Write(closed, []Keys{Up}); !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("a failed write gave %v", err)
	}
}

func FuzzParse(f *testing.F) {
	f.Add([]byte("30 left focus shoot\r\n12 # rest\n1,BOMB"))
	f.Fuzz(func(t *testing.T, text []byte) {
		inputs, err := Parse("in.txt", text)
		if err != nil {
			return
		}
		var written bytes.Buffer
		if err := Write(&written, inputs); err != nil {
			t.Fatal(err)
		}
		if again, err := Parse("in.txt", written.Bytes()); err != nil || !slices.Equal(inputs, again) {
			t.Fatalf("%q does not read back: %v", written.String(), err)
		}
	})
}
