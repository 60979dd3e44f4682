package timeline

import (
	"fmt"
	"math/big"
	"regexp"
	"strings"
	"sync"
)

const (
	ticksPerSecond = 60
	maxTicks       = 24 * 60 * 60 * ticksPerSecond
	maxTimeBytes   = 64
)

// Units are counted in thousandths of a tick, in which a millisecond is whole.
const (
	tick        = 1000
	second      = ticksPerSecond * tick
	millisecond = second / 1000
	minute      = 60 * second
	hour        = 60 * minute
)

var units = map[string]int64{
	"h": hour, "hr": hour, "hour": hour, "hours": hour,
	"m": minute, "min": minute, "mins": minute, "minute": minute, "minutes": minute,
	"s": second, "sec": second, "secs": second, "second": second, "seconds": second,
	"ms": millisecond, "msec": millisecond, "millisecond": millisecond, "milliseconds": millisecond,
	"tick": tick, "ticks": tick,
}

var (
	termSyntax  = lazyRegexp(`^(\d+(?:\.\d+)?|\.\d+) ?([a-z]*) ?`)
	clockSyntax = lazyRegexp(`^(?:(\d+):([0-5]\d)|(\d+)):([0-5]\d(?:\.\d+)?)$`)
)

// lazyRegexp keeps compiling out of the program's start.
func lazyRegexp(syntax string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(syntax) })
}

// ParseTime reads a time of up to 24 hours: whole ticks ("90"), amounts with units ("1.5s", "1500 ms", "1m30s"),
// or a clock ("1:30", "1:02:03.5"). It rounds to the nearest tick, and a half up.
func ParseTime(text string) (ticks int, err error) {
	plain := plainTime(text)
	total, ok := exactTime(plain)
	if !ok {
		return 0, notTime(text)
	}
	ticks, ok = round(total)
	if !ok {
		return 0, fmt.Errorf("%s is past the limit of 24 hours (%d ticks)", plain, maxTicks)
	}
	return ticks, nil
}

func plainTime(text string) string { return strings.ToLower(strings.Join(strings.Fields(text), " ")) }

// exactTime is in thousandths of a tick.
func exactTime(plain string) (*big.Rat, bool) {
	if len(plain) > maxTimeBytes {
		return nil, false
	}
	if total, ok := sumClock(plain); ok {
		return total, true
	}
	return sumTerms(plain)
}

// amount is exact, so that a time rounds the same way however it is spelled.
func amount(decimal string, unit int64) *big.Rat {
	whole, fraction, _ := strings.Cut(decimal, ".")
	digits, _ := new(big.Int).SetString("0"+whole+fraction, 10)
	scale := new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(len(fraction))), nil)
	return new(big.Rat).SetFrac(digits.Mul(digits, big.NewInt(unit)), scale)
}

func round(total *big.Rat) (ticks int, ok bool) {
	whole := new(big.Int).Quo(total.Num(), total.Denom())
	if whole.Cmp(big.NewInt(maxTicks*tick+tick/2)) >= 0 {
		return 0, false
	}
	return int((whole.Int64() + tick/2) / tick), true
}

func sumClock(text string) (*big.Rat, bool) {
	match := clockSyntax().FindStringSubmatch(text)
	if match == nil {
		return nil, false
	}
	total := amount(match[1], hour)
	total.Add(total, amount(match[2]+match[3], minute))
	return total.Add(total, amount(match[4], second)), true
}

// sumTerms adds amounts whose units fall from left to right.
func sumTerms(text string) (*big.Rat, bool) {
	total := new(big.Rat)
	previous := int64(hour + 1)
	for rest := text; rest != ""; {
		match := termSyntax().FindStringSubmatch(rest)
		if match == nil {
			return nil, false
		}
		unit := units[match[2]]
		if match[1] == text {
			unit = tick
		}
		if unit == 0 || unit >= previous || unit == tick && strings.Contains(match[1], ".") {
			return nil, false
		}
		total.Add(total, amount(match[1], unit))
		previous, rest = unit, rest[len(match[0]):]
	}
	return total, text != ""
}

// notTime says why text is no time, as closely as it can.
func notTime(text string) error {
	text = strings.TrimSpace(text)
	if match := termSyntax().FindStringSubmatch(text); match != nil && match[1] == text && len(text) <= maxTimeBytes {
		if ticks, ok := round(amount(text, second)); ok {
			return fmt.Errorf(`%s is ambiguous: write "%[1]ss" for seconds, or a whole number for ticks ("%[1]ss" is %d)`, text, ticks)
		}
	}
	hint := `write ticks as 90, or a time as "1.5s", "1500ms", "1m30s" or "1:30"`
	if strings.HasPrefix(text, "-") {
		hint = "it cannot be negative"
	} else if strings.Contains(text, ",") {
		hint = `write decimals with a point and no commas, as in "1.5s"`
	}
	return fmt.Errorf("%.64q is not a time: %s", text, hint)
}
