package bulletml

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"stagerun/internal/diag"
)

const maxFormulaTokens = 200

var formulaToken = regexp.MustCompile(`[0-9.]+|\$(?:[0-9]+|[A-Za-z]*)|[A-Za-z]+|[^\s\p{Zs}]`)

// formulaParser reads sums, products and atoms, by recursive descent.
type formulaParser struct {
	tokens []string
}

func parseFormula(text string) (*expr, error) {
	p := formulaParser{formulaToken.FindAllString(text, maxFormulaTokens+1)}
	switch {
	case len(p.tokens) == 0:
		return nil, errors.New("it is empty")
	case len(p.tokens) > maxFormulaTokens:
		return nil, fmt.Errorf("it is longer than the limit of %d numbers, variables and signs", maxFormulaTokens)
	}
	e, err := p.sum()
	if err == nil && len(p.tokens) > 0 {
		return nil, fmt.Errorf("expected + - * or /, not %.20q", p.tokens[0])
	}
	return e, err
}

func (p *formulaParser) sum() (*expr, error)     { return p.chain("+-", p.product) }
func (p *formulaParser) product() (*expr, error) { return p.chain("*/", p.atom) }

func (p *formulaParser) chain(signs string, operand func() (*expr, error)) (*expr, error) {
	left, err := operand()
	for err == nil && len(p.tokens) > 0 && strings.Contains(signs, p.tokens[0]) {
		sign := operator(p.take()[0])
		var right *expr
		if right, err = operand(); err != nil {
			break
		}
		if left = apply(sign, left, right); sign == divide && right.is(0) {
			err = errors.New("it divides by zero")
		}
	}
	return left, err
}

func (p *formulaParser) take() (token string) {
	if len(p.tokens) > 0 {
		token, p.tokens = p.tokens[0], p.tokens[1:]
	}
	return token
}

func (p *formulaParser) atom() (*expr, error) {
	switch token := p.take(); {
	case token == "":
		return nil, errors.New("it ends too early")
	case token == "-":
		e, err := p.atom()
		if err != nil {
			return nil, err
		}
		return apply(negate, e), nil
	case token == "(":
		e, err := p.sum()
		if err == nil && p.take() != ")" {
			err = errors.New("a ( is not closed")
		}
		return e, err
	case token[0] == '$':
		return parseVariable(token)
	case strings.ContainsAny(token[:1], "0123456789."):
		value, err := strconv.ParseFloat(token, 64)
		if err != nil {
			return nil, fmt.Errorf("%.20q is not a number", token)
		}
		return number(value), nil
	default:
		return nil, fmt.Errorf("expected a number, a $variable or (, not %.20q", token)
	}
}

func parseVariable(token string) (*expr, error) {
	switch {
	case token == "$rank":
		return &expr{op: variable, name: "rank", size: 1}, nil
	case token == "$rand":
		return &expr{op: variable, name: "rand()", size: 1, random: true}, nil
	case len(token) == 2 && token[1] >= '1' && token[1] <= '9':
		return parameter(int(token[1] - '0')), nil
	}
	return nil, fmt.Errorf("unknown variable %.20q%s; there are $rank, $rand and $1 to $9", token, diag.Suggest(token, []string{"$rank", "$rand"}))
}
