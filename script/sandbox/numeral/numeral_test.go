package numeral

import (
	"math"
	"testing"
)

func TestParse(t *testing.T) {
	for text, want := range map[string]float64{"010": 10, "\t0x1F\n": 31, "-.5e1": -5, "5.": 5, "1e999": math.Inf(1)} {
		if got, ok := Parse(text); !ok || got != want {
			t.Errorf("%q gave %v, %v", text, got, ok)
		}
	}
	for _, text := range []string{"", "-", "0x", "1_0", "0b1", "inf", "-nan", "1 2", "1e"} {
		if got, ok := Parse(text); ok {
			t.Errorf("%q gave %v", text, got)
		}
	}
}

func TestAppend(t *testing.T) {
	for want, number := range map[string]float64{
		"-0": math.Copysign(0, -1), "nan": math.Copysign(math.NaN(), -1), "-inf": math.Inf(-1),
		"99999999999999": 1e14 - 1, "1e+14": 1e14, "0.33333333333333": 1.0 / 3, "1e-05": 1e-5,
	} {
		if got := string(Append(nil, number)); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}
