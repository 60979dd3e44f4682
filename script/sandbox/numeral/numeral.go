// Package numeral converts between numbers and text as Lua 5.1 does, the same on every platform.
package numeral

import (
	"errors"
	"math"
	"strconv"
	"strings"
)

// Space is what may surround a number.
const Space = " \t\n\v\f\r"

// Parse reads a decimal or hexadecimal number. "inf" and "nan" are not numbers.
func Parse(text string) (float64, bool) {
	text = strings.Trim(text, Space)
	digits := strings.TrimLeft(text, "+-")
	if digits == "" || digits[0] > '9' || strings.Contains(digits, "_") {
		return 0, false
	}
	if len(digits) > 2 && digits[1]|0x20 == 'x' && !strings.ContainsAny(digits, "pP") {
		text += "p0"
	}
	number, err := strconv.ParseFloat(text, 64)
	return number, err == nil || errors.Is(err, strconv.ErrRange)
}

// Append adds what C's "%.14g" gives, except that NaN has no sign.
func Append(text []byte, number float64) []byte {
	switch {
	case math.IsNaN(number):
		return append(text, "nan"...)
	case math.IsInf(number, 1):
		return append(text, "inf"...)
	case math.IsInf(number, -1):
		return append(text, "-inf"...)
	case number != 0 && math.Abs(number) < 1e14 && number == math.Floor(number):
		return strconv.AppendInt(text, int64(number), 10)
	}
	return strconv.AppendFloat(text, number, 'g', 14, 64)
}
