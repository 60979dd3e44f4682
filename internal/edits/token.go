package edits

import (
	"regexp"
	"slices"
	"strings"
)

// token is a word, a number, a string or a sign.
type token struct {
	text string
	// key is what is compared: the text, or for a renamed variable its old name.
	key string
	// lead is the space and comments before it.
	lead           string
	line, lastLine int
	// variable is true of a name that is no field, and declared if this is where it begins.
	variable, declared bool
}

// statement is a line of code, with the further lines that its brackets span.
type statement struct {
	tokens []token
	// opens is 1 if it opens a block of Lua or a table of TOML, and -1 if it closes a block.
	opens int
	// partner is its place in the other version, or none.
	partner int
}

func (s *statement) line() int     { return s.tokens[0].line }
func (s *statement) lastLine() int { return s.tokens[len(s.tokens)-1].lastLine }

func (s *statement) keys() []string {
	keys := make([]string, len(s.tokens))
	for i, t := range s.tokens {
		keys[i] = t.key
	}
	return keys
}

// code is one version of a file.
type code struct {
	isLua      bool
	lines      []string
	statements []statement
	// tail is the space and comments after the last token.
	tail string
}

var (
	lineEnds    = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	longBracket = regexp.MustCompile(`^(?:--)?\[(=*)\[`)
	luaToken    = regexp.MustCompile(`^(?s:\s+|--[^\n]*|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|0[xX]\w*|\.?\d(?:[eE][-+]|[\w.])*|\w+|\.\.\.?|[=~<>]=|::|.)`)
	tomlToken   = regexp.MustCompile(`^(?s:\s+|#[^\n]*|"""(?:\\.|[^\\])*?"{3,5}|'''.*?'{3,5}|"(?:\\.|[^"\\\n])*"|'[^'\n]*'|[-+.:\w]+|.)`)
	tomlHeader  = regexp.MustCompile(`^\[\[?(?:"[^"\n]*"|[^\]\n])*\]\]?`)
	word        = regexp.MustCompile(`^[A-Za-z_]\w*$`)
)

// scan takes any bytes, whether or not they are well formed.
func scan(source []byte, isLua bool) *code {
	text := lineEnds.Replace(strings.TrimPrefix(string(source), "\ufeff"))
	s := scanner{code: &code{isLua: isLua, lines: strings.Split(strings.TrimSuffix(text, "\n"), "\n")}, ended: true}
	line, leadStart := 1, 0
	for at := 0; at < len(text); {
		next := s.next(text[at:], at == 0)
		lastLine := line + strings.Count(next, "\n")
		isComment := isLua && strings.HasPrefix(next, "--") || next[0] == '#' && (!isLua || at == 0)
		if !isComment && strings.TrimSpace(next) != "" {
			s.add(token{text: next, key: next, lead: text[leadStart:at], line: line, lastLine: lastLine})
			leadStart = at + len(next)
		} else if lastLine > line && !s.inBrackets() {
			s.ended, s.declaring = true, false
		}
		at, line = at+len(next), lastLine
	}
	s.tail = text[leadStart:]
	return s.code
}

type scanner struct {
	*code
	// open holds the brackets and blocks that have not been closed.
	open             []string
	last             string
	ended, declaring bool
}

func (s *scanner) next(text string, isFirst bool) string {
	if !s.isLua {
		if header := tomlHeader.FindString(text); s.ended && header != "" {
			return header
		}
		return tomlToken.FindString(text)
	}
	if isFirst && text[0] == '#' {
		shebang, _, _ := strings.Cut(text, "\n")
		return shebang
	}
	if opener := longBracket.FindStringSubmatch(text); opener != nil {
		closer := "]" + opener[1] + "]"
		if end := strings.Index(text[len(opener[0]):], closer); end >= 0 {
			return text[:len(opener[0])+end+len(closer)]
		}
		return text
	}
	return luaToken.FindString(text)
}

func (s *scanner) innermost() string {
	if len(s.open) == 0 {
		return ""
	}
	return s.open[len(s.open)-1]
}

func (s *scanner) inBrackets() bool { return len(s.innermost()) == 1 }

// add also ends a statement at the edges of a block, so that it makes no difference how a block is spread over lines.
func (s *scanner) add(t token) {
	is := func(words ...string) bool { return s.isLua && slices.Contains(words, t.text) }
	if s.ended || is("end", "until", "else", "elseif") {
		s.statements = append(s.statements, statement{partner: none})
	}
	current := &s.statements[len(s.statements)-1]
	if s.isLua && word.MatchString(t.text) {
		t.variable = s.last != "." && s.last != ":"
		t.declared = t.variable && s.declaring
	}
	if t.text == "=" && s.innermost() == "{" && len(current.tokens) > 0 {
		current.tokens[len(current.tokens)-1].variable = false
	}
	s.ended = is("then", "do", "else", "repeat")
	switch {
	case t.text == "(" || t.text == "[" || t.text == "{":
		s.open = append(s.open, t.text)
	case is("function", "if", "do", "repeat"):
		s.open = append(s.open, t.text)
		current.opens++
	case t.text == ")" || t.text == "]" || t.text == "}":
		s.open = s.open[:max(len(s.open)-1, 0)]
		s.ended = s.declaring && s.innermost() == "function"
	case is("end", "until"):
		s.open = s.open[:max(len(s.open)-1, 0)]
		current.opens--
	case !s.isLua && t.text[0] == '[':
		current.opens++
	}
	s.declaring = is("local", "for", "function") || s.declaring && !is("in") && (word.MatchString(t.text) || is(",", "(", ".", ":", "..."))
	current.tokens, s.last = append(current.tokens, t), t.text
}
