package compile

import (
	"cmp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/japanese"
)

func TestShiftJIS(t *testing.T) {
	const refused = "main.lua:2: the file is Shift-JIS"
	for source, want := range map[string]string{
		`print("表")`:               refused,
		`print("表示")`:              refused,
		`print('ソース')`:             refused,
		`print("ソn")`:              refused,
		`print([[ゾ]])`:             refused,
		`--[[ゾ]] print(1)`:         refused,
		`print(1) -- 表示の能力とソース`:    "",
		`print([[表示]]) --[[ ソ ]]`:  "",
		`print("たま\n")`:            "",
		`print("表\示", "ソ\")`:       "",
		`print("たま") x = = 1 -- 表`: `main.lua:2: syntax error near "="`,
		`print("たま)`:               "main.lua:2: syntax error: unterminated",
	} {
		encoded, err := japanese.ShiftJIS.NewEncoder().String("\n" + source + "\n")
		if err != nil {
			t.Fatal(err)
		}
		output, err := File("main.lua", []byte(encoded), Host{})
		err = cmp.Or(err, output.Misread)
		if want == "" && err != nil || want != "" && (err == nil || !strings.HasPrefix(err.Error(), want)) {
			t.Errorf("%s: got %v, want %q", source, err, want)
		}
	}
}

func TestOtherEncodingsAreLeftAlone(t *testing.T) {
	for _, source := range []string{`print("表\n示", "ソ\"")`, "print('caf\xe9\\n')", "print('\xe9 \xe9\\q')", "print('\xff\\q') --\x95"} {
		if output, err := File("main.lua", []byte(source), Host{}); err != nil || output.Misread != nil {
			t.Errorf("%q: %v, %v", source, err, output.Misread)
		}
	}
}
