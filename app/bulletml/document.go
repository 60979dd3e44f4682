package bulletml

import (
	"bytes"
	"cmp"
	"maps"
	"math"
	"slices"
	"strings"

	"stagerun/internal/diag"
)

const (
	maxTops     = 64
	maxProblems = 20
)

// rule is what an element may hold. One with no list of children holds a formula.
type rule struct {
	children []string
	// single lists groups of children of which it takes only one; it must have one of each group in needed.
	single, needed [][]string
	types          []string
}

var (
	commands  = []string{"action", "actionRef", "repeat", "fire", "fireRef", "changeSpeed", "changeDirection", "accel", "wait", "vanish"}
	bases     = []string{"aim", "absolute", "relative", "sequence"}
	reference = rule{children: []string{"param"}}
	grammar   = map[string]rule{
		"bulletml": {children: []string{"action", "bullet", "fire"}, types: []string{"none", "vertical", "horizontal"}},
		"action":   {children: commands},
		"repeat":   {children: append([]string{"times"}, commands...), single: [][]string{{"times"}}, needed: [][]string{{"times"}, {"action", "actionRef"}}},
		"bullet":   {children: []string{"direction", "speed", "action", "actionRef"}, single: [][]string{{"direction"}, {"speed"}}},
		"fire": {
			children: []string{"direction", "speed", "bullet", "bulletRef"},
			single:   [][]string{{"direction"}, {"speed"}, {"bullet", "bulletRef"}}, needed: [][]string{{"bullet", "bulletRef"}},
		},
		"changeSpeed":     changeRule("speed"),
		"changeDirection": changeRule("direction"),
		"accel": {
			children: []string{"horizontal", "vertical", "term"},
			single:   [][]string{{"horizontal"}, {"vertical"}, {"term"}}, needed: [][]string{{"term"}},
		},
		"vanish":    {children: []string{}},
		"actionRef": reference, "bulletRef": reference, "fireRef": reference,
		"direction": {types: bases}, "speed": {types: bases}, "horizontal": {types: bases}, "vertical": {types: bases},
		"wait": {}, "term": {}, "times": {}, "param": {},
	}
)

func changeRule(property string) rule {
	parts := [][]string{{property}, {"term"}}
	return rule{children: []string{property, "term"}, single: parts, needed: parts}
}

// document is a checked BulletML file.
type document struct {
	path       string
	horizontal bool
	// elements is all of them in document order, and tops the actions that the emitter runs.
	elements, tops     []*element
	problems, warnings diag.List
}

func readDocument(path string, source []byte) (*document, error) {
	root, err := readElements(path, source)
	if err != nil {
		return nil, err
	}
	d := &document{path: path}
	d.check(root)
	d.horizontal = root.base == "horizontal"
	if d.link(); len(d.problems) == 0 {
		d.checkRecursion()
	}
	slices.SortStableFunc(d.problems, func(a, b *diag.Error) int { return cmp.Compare(a.Line, b.Line) })
	return d, d.problems.Err()
}

func (d *document) fail(e *element, format string, args ...any) {
	if len(d.problems) < maxProblems {
		d.problems = append(d.problems, diag.Errorf(d.path, e.line, format, args...))
	}
}

func (d *document) warn(line int, format string, args ...any) {
	if len(d.warnings) < maxProblems {
		d.warnings = append(d.warnings, diag.Errorf(d.path, line, "warning: "+format, args...))
	}
}

func (d *document) check(e *element) {
	rule := grammar[e.name]
	e.target, d.elements = e, append(d.elements, e)
	d.readAttributes(e, rule)
	if text := bytes.TrimSpace(e.text); rule.children == nil {
		d.readFormula(e, string(text))
	} else if len(text) > 0 {
		d.warn(e.line, "the text %.20q in <%s> has no effect", text, e.name)
	}

	problems := len(d.problems)
	e.children = slices.DeleteFunc(e.children, func(child *element) bool { return !d.allowsChild(e, child) })
	for _, group := range rule.needed {
		// A misspelled child has been reported already.
		if e.child(group...) == nil && len(d.problems) == problems {
			d.fail(e, "<%s> needs <%s>", e.name, strings.Join(group, "> or <"))
		}
	}
	for _, child := range e.children {
		d.check(child)
		e.params |= child.params
	}
	for _, group := range rule.single {
		first := e.child(group...)
		for _, child := range e.children {
			if child != first && slices.Contains(group, child.name) {
				d.warn(child.line, "this <%s> has no effect, as <%s> has one already", child.name, e.name)
			}
		}
	}

	switch e.name {
	case "action", "repeat":
		e.body = slices.DeleteFunc(slices.Clone(e.children), func(child *element) bool { return child.name == "times" })
	case "bullet":
		e.body = append(e.all("action"), e.all("actionRef")...)
	}
}

// allowsChild is false for a child out of place. Where the reference library passes over one, that is only a warning.
func (d *document) allowsChild(parent, child *element) bool {
	allowed := grammar[parent.name].children
	switch _, known := grammar[child.name]; {
	case slices.Contains(allowed, child.name):
		return true
	case !known:
		d.fail(child, "unknown element <%.40s>%s", child.name, diag.Suggest(child.name, slices.Collect(maps.Keys(grammar))))
	case strings.HasPrefix(child.name, "bullet") || child.name == "action" || child.name == "fire":
		d.fail(child, "<%s> cannot be directly inside <%s>", child.name, parent.name)
	default:
		d.warn(child.line, "<%s> has no effect inside <%s>", child.name, parent.name)
	}
	return false
}

func (d *document) readAttributes(e *element, rule rule) {
	for _, attribute := range e.attributes {
		switch name := attribute.Name.Local; {
		case attribute.Name.Space != "" || name == "xmlns":
		case name == "label":
			e.label = attribute.Value
		case name == "type" && rule.types != nil:
			if e.base = strings.ToLower(strings.TrimSpace(attribute.Value)); !slices.Contains(rule.types, e.base) {
				hint := cmp.Or(diag.Suggest(e.base, rule.types), " (choose from "+strings.Join(rule.types, ", ")+")")
				d.fail(e, "<%s> has the unknown type %.40q%s", e.name, attribute.Value, hint)
			}
		case name != "type" && diag.Suggest(name, []string{"label", "type"}) != "":
			d.fail(e, "unknown attribute %q%s", name, diag.Suggest(name, []string{"label", "type"}))
		default:
			d.warn(e.line, "the attribute %.40q of <%s> has no effect", name, e.name)
		}
	}
}

func (d *document) readFormula(e *element, text string) {
	formula, err := parseFormula(text)
	switch {
	case err != nil:
		d.fail(e, "bad formula %.40q in <%s>: %v", text, e.name, err)
	case formula.constant && !(math.Abs(formula.value) <= math.MaxFloat32):
		d.fail(e, "bad formula %.40q in <%s>: it is too large", text, e.name)
	default:
		e.formula, e.params = formula, formula.params
	}
}

// link finds what each reference names. Each sort of element has its own labels, and the last of a label wins.
func (d *document) link() {
	labeled := map[string]map[string]*element{"action": {}, "bullet": {}, "fire": {}}
	for _, e := range d.elements {
		if labels := labeled[e.name]; labels != nil && e.label != "" {
			labels[e.label] = e
		}
		if e.name == "action" && strings.HasPrefix(e.label, "top") {
			if d.tops = append(d.tops, e); len(d.tops) == maxTops+1 {
				d.fail(e, "more top actions than the limit of %d", maxTops)
			}
		}
	}
	for _, e := range d.elements {
		sort, isReference := strings.CutSuffix(e.name, "Ref")
		if !isReference || len(d.problems) == maxProblems {
			continue
		}
		if e.target = labeled[sort][e.label]; e.label == "" {
			d.fail(e, "<%s> needs a label", e.name)
		} else if e.target == nil {
			d.fail(e, "no <%s> has the label %.40q%s", sort, e.label, diag.Suggest(e.label, slices.Collect(maps.Keys(labeled[sort]))))
		}
	}
}
