package timeline

import (
	"fmt"
	"strconv"
	"strings"
	"testing"
)

func TestParseTime(t *testing.T) {
	for want, spellings := range map[int][]string{
		0:        {"0", "0s", "8ms", "0:00"},
		1:        {"1 tick", "9ms", "24.999ms"},
		2:        {"25ms", "0.025s"},
		8:        {"08", "0.125s"},
		30:       {".5s"},
		90:       {"90", " 90 ", "90 ticks", "1.5s", "1.5 s", "1.5\u00a0S", "1500ms", "1500 MS", "1s500ms", "1s 30ticks", "1.5 seconds", "0:01.5", "0.025m"},
		5400:     {"1m30s", "1m 30s", "1 min 30 sec", "1:30", "01:30", "0:01:30", "1.5m", "90s"},
		223380:   {"1:02:03", "62:03", "1h2m3s"},
		maxTicks: {"24h", "24:00:00", "5184000"},
	} {
		for _, text := range spellings {
			if got, err := ParseTime(text); got != want || err != nil {
				t.Errorf("ParseTime(%q) = %d, %v; want %d", text, got, err, want)
			}
		}
	}
}

func TestBadTimes(t *testing.T) {
	for want, spellings := range map[string][]string{
		"is not a time: write ticks as 90": {"", "s", "soon", "1m30", "30s1m", "1s1s", "1 30", "1:3", "1:60", "1:60:00", "1:2:3:4", "1e3", "0x10", "1.5 ticks", "1.s", "1d", "９０", strings.Repeat("0", 1e6)},
		"is ambiguous":                     {"1.5", "90.0", ".5"},
		"cannot be negative":               {"-1", "-1.5s"},
		"with a point and no commas":       {"1,5s", "1,500ms"},
		"past the limit of 24 hours":       {"5184001", "24h9ms", "24:00:01", "99999999999999999999999h"},
	} {
		for _, text := range spellings {
			_, err := ParseTime(text)
			wantError(t, err, want)
		}
	}
}

func TestSpellingsOfOneTimeAgree(t *testing.T) {
	for ms := 0; ms < 4_000_000; ms += 1975 {
		for _, text := range []string{
			fmt.Sprintf("%dms", ms),
			fmt.Sprintf("%d.%03ds", ms/1000, ms%1000),
			fmt.Sprintf("%dm%ds%dms", ms/60_000, ms/1000%60, ms%1000),
			fmt.Sprintf("%d:%02d.%03d", ms/60_000, ms/1000%60, ms%1000),
		} {
			got, err := ParseTime(text)
			must(t, err)
			wantEqual(t, (ms*6+50)/100, got)
		}
	}
}

func FuzzParseTime(f *testing.F) {
	for _, text := range []string{"90", "1.5", "1.5 s", "1m30s", "1:02:03.5"} {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		ticks, err := ParseTime(text)
		if err != nil {
			return
		}
		if plain, err := strconv.Atoi(text); ticks < 0 || ticks > maxTicks || err == nil && plain != ticks {
			t.Fatalf("ParseTime(%q) = %d", text, ticks)
		}
	})
}
