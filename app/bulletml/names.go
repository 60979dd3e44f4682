package bulletml

import (
	"regexp"
	"strconv"
	"strings"
)

// reserved is Lua's keywords, and the names that the pattern itself uses.
const reserved = `and break do else elseif end false for function goto if in local nil not or repeat return then true until while
	args b bullet clock count course emitter heading math parts rand rank require ticks toward veer whole _ENV`

var notInName = regexp.MustCompile(`[^A-Za-z0-9_]+`)

// names hands out Lua names. It counts how often each has been asked for.
type names map[string]int

func newNames() names {
	n := names{}
	for _, name := range strings.Fields(reserved) {
		n[name] = 1
	}
	return n
}

// fresh is the unused name nearest to a label. Nothing but letters, digits and underscores gets through.
func (n names) fresh(label, sort string) string {
	const longest = 60
	stem := notInName.ReplaceAllString(label, "_")
	switch stem = stem[:min(len(stem), longest)]; {
	case strings.Trim(stem, "_") == "":
		stem = sort
	case stem[0] <= '9':
		stem = sort + "_" + stem
	}
	name := stem
	for n[name] > 0 {
		n[stem]++
		name = stem + "_" + strconv.Itoa(n[stem])
	}
	n[name] = 1
	return name
}
