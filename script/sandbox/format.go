package sandbox

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"stagerun/script/sandbox/numeral"
)

// directive is one of C's printf conversions. Go's fmt differs from C in too many corners to pass it on whole.
type directive struct {
	flags string
	width int
	// precision is -1 when there is none.
	precision int
	verb      byte
}

func (d directive) has(flag byte) bool { return strings.IndexByte(d.flags, flag) >= 0 }

func (t *Thread) format() int {
	var out []byte
	n := 1
	for rest, more := t.text(1), true; more; {
		var plain string
		plain, rest, more = strings.Cut(rest, "%")
		out = t.add(out, plain)
		if strings.HasPrefix(rest, "%") {
			out, rest = t.add(out, "%"), rest[1:]
		} else if more {
			if n++; n > t.count() {
				t.badArgument(n, "no value")
			}
			t.charge(formatCost)
			out = t.add(out, t.convert(t.directive(&rest), n))
		}
	}
	return t.result(t.newString(string(out)))
}

// directive takes a conversion off the front of the text.
func (t *Thread) directive(text *string) directive {
	take := func(set string) string {
		rest := strings.TrimLeft(*text, set)
		taken := (*text)[:len(*text)-len(rest)]
		*text = rest
		t.charge(len(taken) / scannedPerUnit)
		return taken
	}
	size := func() int {
		digits := take("0123456789")
		if len(digits) > 2 {
			t.raise("invalid format (width or precision too long)")
		}
		number, _ := strconv.Atoi("0" + digits)
		return number
	}
	d := directive{flags: take("-+ #0"), precision: -1}
	if len(d.flags) > 5 {
		t.raise("invalid format (repeated flags)")
	}
	if d.width = size(); strings.HasPrefix(*text, ".") {
		*text = (*text)[1:]
		d.precision = size()
	}
	if *text == "" {
		t.raise("invalid option '%' to 'format'")
	}
	d.verb, *text = (*text)[0], (*text)[1:]
	return d
}

var quoter = strings.NewReplacer(`"`, `\"`, `\`, `\\`, "\n", "\\\n", "\r", `\r`, "\x00", `\000`)

func (t *Thread) convert(d directive, n int) string {
	switch d.verb {
	case 'd', 'i', 'u', 'o', 'x', 'X':
		return d.whole(saturate(t.number(n)))
	case 'e', 'E', 'f', 'g', 'G':
		number := t.number(n)
		// Many digits take the slow path of strconv, whose time grows with the exponent.
		if _, exponent := math.Frexp(number); d.verb == 'f' || d.precision > 14 {
			t.charge(formatCost + 2*max(exponent, -exponent))
		}
		return d.real(number)
	case 'c':
		return d.pad("", string([]byte{byte(saturate(t.number(n)))}), false)
	case 'q':
		t.charge(len(t.text(n)) / 2)
		return `"` + quoter.Replace(t.text(n)) + `"`
	case 's':
		value := t.tostring(t.arg(n))
		if !isText(value) {
			t.wrongType(n, "string")
		}
		text := toText(value)
		if d.precision >= 0 {
			text = text[:min(len(text), d.precision)]
		}
		return d.pad("", text, false)
	}
	t.raise("invalid option '%" + string([]byte{d.verb}) + "' to 'format'")
	return ""
}

// saturate truncates a number. NaN is 0, and one out of range is the nearest integer in it.
func saturate(number float64) int64 {
	switch {
	case math.IsNaN(number):
		return 0
	case number >= 1<<63:
		return math.MaxInt64
	}
	return int64(max(number, -1<<63))
}

func (d directive) pad(prefix, body string, zeros bool) string {
	switch gap := max(d.width-len(prefix)-len(body), 0); {
	case d.has('-'):
		return prefix + body + strings.Repeat(" ", gap)
	case zeros && d.has('0'):
		return prefix + strings.Repeat("0", gap) + body
	default:
		return strings.Repeat(" ", gap) + prefix + body
	}
}

func (d directive) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case d.has('+'):
		return "+"
	case d.has(' '):
		return " "
	}
	return ""
}

func (d directive) whole(number int64) string {
	prefix, verb, magnitude := "", d.verb, uint64(number)
	switch d.verb {
	case 'd', 'i':
		if prefix, verb = d.sign(number < 0), 'd'; number < 0 {
			magnitude = -magnitude
		}
	case 'u':
		verb = 'd'
	case 'x', 'X':
		if d.has('#') && number != 0 {
			prefix = "0" + string(rune(d.verb))
		}
	}
	precision := d.precision
	if precision < 0 {
		precision = 1
	}
	digits := fmt.Sprintf("%.*"+string(rune(verb)), precision, magnitude)
	if verb == 'o' && d.has('#') && !strings.HasPrefix(digits, "0") {
		prefix = "0"
	}
	return d.pad(prefix, digits, d.precision < 0)
}

func (d directive) real(number float64) string {
	sign := d.sign(math.Signbit(number) && !math.IsNaN(number))
	number = math.Abs(number)
	if math.IsNaN(number) || math.IsInf(number, 0) {
		name := numeral.Append(nil, number)
		if d.verb < 'a' {
			switchCase(name, 'a')
		}
		return d.pad(sign, string(name), false)
	}
	precision, layout := d.precision, "%.*"
	if precision < 0 {
		precision = 6
	}
	if d.verb == 'g' || d.verb == 'G' {
		precision = max(precision, 1)
	}
	if d.has('#') {
		layout = "%#.*"
	}
	return d.pad(sign, fmt.Sprintf(layout+string(rune(d.verb)), precision, number), true)
}
