package compile

import (
	"bytes"
	"strings"
	"unicode/utf8"

	"github.com/yuin/gopher-lua/parse"

	"stagerun/internal/diag"
)

// checkShiftJIS finds where Lua would take the second byte of a Shift-JIS character for syntax. Where that
// changes nothing, as in a comment, the file is as good as any.
func checkShiftJIS(path string, source []byte, parsed bool) error {
	masked := maskShiftJIS(source, parsed)
	if masked == nil {
		return nil
	}
	as, meant := parse.NewScanner(bytes.NewReader(source), path), parse.NewScanner(bytes.NewReader(masked), path)
	for range maxTokens {
		token, err := as.Scan(&parse.Lexer{})
		want, wantErr := meant.Scan(&parse.Lexer{})
		if wantErr != nil {
			break
		}
		if err != nil || token.Type != want.Type || len(token.Str) != len(want.Str) {
			return diag.Errorf(path, token.Pos.Line, `the file is Shift-JIS, and Lua reads half of a character here as \ or ]; save it as UTF-8`)
		}
		if token.Type == parse.EOF {
			break
		}
	}
	return nil
}

// maskShiftJIS replaces the second bytes that Lua could misread with a letter. It gives nil for another encoding.
func maskShiftJIS(source []byte, parsed bool) []byte {
	if utf8.Valid(source) {
		return nil
	}
	var suspects []int
	hasKana := false
	for i := 0; i < len(source); i++ {
		first := source[i]
		if first <= 0x80 || 0xa0 <= first && first <= 0xdf {
			continue
		}
		if i++; first > 0xfc || i == len(source) || source[i] < 0x40 || source[i] > 0xfc {
			return nil
		}
		hasKana = hasKana || first == 0x82 || first == 0x83
		if i+1 < len(source) && (source[i] == '\\' || source[i] == ']' && !parsed) {
			suspects = append(suspects, i)
		}
	}
	masked := bytes.Clone(source)
	for _, i := range suspects {
		switch next := source[i+1]; {
		case source[i] == '\\' && next == '\\':
			// A second backslash is the usual way to keep the first.
		case parsed && !hasKana && strings.IndexByte("abfnrtv0123456789\"'\r\n", next) >= 0:
			// It may as well be a letter of Latin-1 before an escape.
		default:
			masked[i] = 'x'
		}
	}
	return masked
}
