package bulletml

import (
	"bytes"
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"stagerun/internal/diag"
)

const (
	maxFileBytes = 1 << 20
	maxElements  = 5000
	maxNesting   = 100
)

// element is an XML element, and what the later passes find out about it.
type element struct {
	name       string
	line       int
	attributes []xml.Attr
	children   []*element
	text       []byte

	label string
	// base is the type attribute: what a number is added to.
	base    string
	formula *expr
	// params is the parameters that it and its descendants read.
	params paramSet
	// target is what a reference names. Any other element is its own target.
	target *element
	// body is what an action, a repeat or a bullet runs, in order.
	body []*element

	// endless is true of what never returns, as it leads to a recursion.
	endless bool
	// remembered is true of a change whose target a later "sequence" may build on.
	remembered bool
	// winds is true of a changeDirection that may not simply turn the short way.
	winds bool
}

func (e *element) child(names ...string) *element {
	for _, child := range e.children {
		for _, name := range names {
			if child.name == name {
				return child
			}
		}
	}
	return nil
}

func (e *element) all(name string) (found []*element) {
	for _, child := range e.children {
		if child.name == name {
			found = append(found, child)
		}
	}
	return found
}

// bullet is the bullet or bulletRef of a fire.
func (e *element) bullet() *element { return e.child("bullet", "bulletRef") }

// readElements gives the root element. The decoder fetches no DTD, and knows only the five entities of XML itself.
func readElements(path string, source []byte) (*element, error) {
	decoder := xml.NewDecoder(transform.NewReader(bytes.NewReader(source), unicode.BOMOverride(transform.Nop)))
	decoder.CharsetReader = func(label string, input io.Reader) (io.Reader, error) {
		if strings.HasPrefix(strings.ToLower(label), "utf-16") {
			// Its byte order mark has had it decoded already.
			return input, nil
		}
		return charset.NewReaderLabel(label, input)
	}

	top := &element{}
	open, count := []*element{top}, 0
	for {
		line, _ := decoder.InputPos()
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			break
		} else if err != nil {
			return nil, malformed(path, line, err)
		}
		switch parent := open[len(open)-1]; token := token.(type) {
		case xml.StartElement:
			e := &element{name: token.Name.Local, line: line, attributes: token.Attr}
			parent.children, open = append(parent.children, e), append(open, e)
			if count++; count > maxElements || len(open) > maxNesting+1 {
				return nil, diag.Errorf(path, line, "past the limit of %d elements, nested %d deep", maxElements, maxNesting)
			}
		case xml.EndElement:
			open = open[:len(open)-1]
		case xml.CharData:
			parent.text = append(parent.text, token...)
		}
	}
	switch roots := top.children; {
	case len(roots) == 0:
		return nil, diag.Errorf(path, 1, "not BulletML: it has no <bulletml> element")
	case roots[0].name != "bulletml":
		return nil, diag.Errorf(path, roots[0].line, "not BulletML: it starts with <%.40s>, not <bulletml>", roots[0].name)
	case len(roots) > 1:
		return nil, diag.Errorf(path, roots[1].line, "<%.40s> comes after </bulletml>", roots[1].name)
	}
	return top.children[0], nil
}

func malformed(path string, line int, err error) error {
	message := strings.TrimPrefix(err.Error(), "xml: ")
	if syntax, ok := errors.AsType[*xml.SyntaxError](err); ok {
		line, message = syntax.Line, syntax.Msg
	}
	if message == "invalid UTF-8" {
		message += `; name the encoding on the first line, as in <?xml version="1.0" encoding="Shift_JIS"?>`
	}
	return diag.Errorf(path, line, "bad XML: %.200s", message)
}
