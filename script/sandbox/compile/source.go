package compile

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/yuin/gopher-lua/ast"
	"github.com/yuin/gopher-lua/parse"

	"stagerun/internal/diag"
)

const (
	maxSourceBytes = 4 << 20
	maxTokens      = 500_000
	maxNesting     = 200
	maxNameBytes   = 200
	longestQuote   = 40
)

// foreign maps slips from other languages to Lua's spelling.
var foreign = []struct{ slip, advice string }{
	{"!=", `write "~=" for "!="`},
	{"&&", `write "and" for "&&"`},
	{"||", `write "or" for "||"`},
	{"//", `a comment starts with "--", and whole division is math.floor(a / b)`},
	{"+=", `write "x = x + 1" for "x += 1"`},
	{"-=", `write "x = x - 1" for "x -= 1"`},
	{"*=", `write "x = x * 2" for "x *= 2"`},
}

// Parse reads Lua source within the limits on its size. Misread is as in Output.
func Parse(path string, source []byte) (block []ast.Stmt, misread, err error) {
	if len(source) > maxSourceBytes {
		return nil, nil, diag.Errorf(path, 0, "the file is larger than the limit of %d MiB for Lua source", maxSourceBytes>>20)
	}
	if bytes.HasPrefix(source, []byte("\xff\xfe")) || bytes.HasPrefix(source, []byte("\xfe\xff")) {
		return nil, nil, diag.Errorf(path, 1, "the file is UTF-16; save it as UTF-8")
	}
	source = bytes.TrimPrefix(source, []byte("\ufeff"))
	if bytes.HasPrefix(source, []byte("#")) {
		source = append([]byte("-- "), source...)
	}
	tokens, err := scanTokens(path, source)
	if err != nil {
		return nil, nil, err
	}
	block, err = parse.Parse(bytes.NewReader(source), path)
	misread = checkShiftJIS(path, source, err == nil)
	if err != nil {
		return nil, nil, cmp.Or(misread, tokens.explain(path, source, err))
	}
	return block, misread, nil
}

// tokenSummary is what a pass over the tokens knows where it stops.
type tokenSummary struct {
	unclosed []ast.Token
	last     ast.Token
	// broken is where a token that does not scan begins.
	broken int
}

// scanTokens applies the limits that keep the parser's stack small. It leaves syntax errors to the parser.
func scanTokens(path string, source []byte) (tokenSummary, error) {
	var found tokenSummary
	scanner, lexer := parse.NewScanner(bytes.NewReader(source), path), &parse.Lexer{}
	for range maxTokens + 1 {
		token, err := scanner.Scan(lexer)
		if err != nil {
			found.broken = token.Pos.Line
			return found, nil
		}
		switch token.Type {
		case parse.EOF:
			return found, nil
		case '(', '[', '{', parse.TDo, parse.TIf, parse.TFunction, parse.TRepeat:
			if found.unclosed = append(found.unclosed, token); len(found.unclosed) > maxNesting {
				return found, diag.Errorf(path, token.Pos.Line, "blocks and brackets nest deeper than the limit of %d", maxNesting)
			}
		case ')', ']', '}', parse.TEnd, parse.TUntil:
			found.unclosed = found.unclosed[:max(0, len(found.unclosed)-1)]
		case parse.TIdent:
			if len(token.Str) > maxNameBytes {
				return found, diag.Errorf(path, token.Pos.Line, "a name is longer than the limit of %d characters", maxNameBytes)
			}
		}
		found.last = token
	}
	return found, diag.Errorf(path, found.last.Pos.Line, "the file has more than the limit of %d tokens", maxTokens)
}

func (s tokenSummary) explain(path string, source []byte, err error) error {
	var syntax *parse.Error
	if !errors.As(err, &syntax) {
		return diag.Errorf(path, 0, "%v", err)
	}
	switch {
	case strings.HasPrefix(syntax.Message, "unterminated"), strings.Contains(syntax.Message, "multiline"):
		return diag.Errorf(path, s.broken, "syntax error: %s", syntax.Message)
	case syntax.Pos.Line == parse.EOF && len(s.unclosed) > 0:
		opener := s.unclosed[len(s.unclosed)-1]
		return diag.Errorf(path, opener.Pos.Line, "syntax error: this %q is never closed", opener.Str)
	case syntax.Pos.Line == parse.EOF:
		return diag.Errorf(path, s.last.Pos.Line, "syntax error: the file ends in the middle of a statement")
	}
	message := fmt.Sprintf("syntax error near %q", syntax.Token[:min(len(syntax.Token), longestQuote)])
	if syntax.Token >= "\x80" {
		message = "syntax error: only strings and comments can hold characters outside ASCII; a no-break or full-width space is one"
	}
	return diag.Errorf(path, syntax.Pos.Line, "%s%s", message, adviceFor(source, syntax.Pos.Line))
}

func adviceFor(source []byte, line int) string {
	for text := range bytes.Lines(source) {
		if line--; line != 0 {
			continue
		}
		code, _, _ := bytes.Cut(text, []byte("--"))
		for _, entry := range foreign {
			if bytes.Contains(code, []byte(entry.slip)) {
				return " (" + entry.advice + ")"
			}
		}
	}
	return ""
}
