package timeline

import (
	"bytes"
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"stagerun/internal/data"
)

// spellings has « and » around each number of its args.
const spellings = `# args = { fake = 1 } 弾幕 𝄞 ㄱ
title = "args = { fake = 2 }"
seed = 3
[player]
speed = 4
pattern = "gun.lua"
args.spread = «+1.5»	# 5

[[event]]
name = "wave"
pattern = "a.lua"
args = { n = «1_000», "a.b" = «-0.0», 'say' = "n = 6", a = { b = «0xFF_00» }, on = true }

[[event]]
name = "boss"
[[event.phase]]
pattern = "a.lua"
health = [7, 8, 9, 10]
[event.phase.args]
text = """
n = 11
\"""" # 12
count = { easy = «0o17», hard = «0b101» }
"\u901f\u3055" = «6.25E-2»
list = [ «1», # 13
  [«2e3»,"14",«-3»] ,
]
[[event.phase.args.rings]]
n=«4»
[[event.phase.args.rings]]
n=«5»`

var unmarked = strings.NewReplacer("«", "", "»", "")

// savings is the ways in which editors save a text.
var savings = map[string]func(string) []byte{
	"plain":     func(text string) []byte { return []byte(text) },
	"mark":      func(text string) []byte { return []byte("\uFEFF" + text) },
	"two marks": func(text string) []byte { return []byte("\uFEFF\uFEFF" + text) },
	"CRLF":      func(text string) []byte { return []byte(strings.ReplaceAll(text, "\n", "\r\n")) },
	"CR":        func(text string) []byte { return []byte(strings.ReplaceAll(text, "\n", "\r")) },
	"mixed":     func(text string) []byte { return []byte(strings.Replace(text, "\n", "\r\n", 9)) },
	"UTF-16LE":  func(text string) []byte { return utf16(unicode.LittleEndian, strings.ReplaceAll(text, "\n", "\r\n")) },
	"UTF-16BE":  func(text string) []byte { return utf16(unicode.BigEndian, text) },
}

func utf16(order unicode.Endianness, text string) []byte {
	encoded, _ := unicode.UTF16(order, unicode.UseBOM).NewEncoder().Bytes([]byte(text))
	return encoded
}

func TestEachSpellingOfANumberIsFoundAndChangedAlone(t *testing.T) {
	want := []struct {
		part, key   string
		value, to   float64
		replacement string
	}{
		{"", "spread", 1.5, 2, "2.0"},
		{"wave", "n", 1000, -7, "-7"},
		{"wave", `"a.b"`, 0, 1.35, "1.35"},
		{"wave", "a.b", 0xFF00, 0xAB, "0x00AB"},
		{"a.lua", "count.easy", 15, 8, "0o10"},
		{"a.lua", "count.hard", 5, -1, "-1"},
		{"a.lua", "速さ", 0.0625, 1e-9, "1e-09"},
		{"a.lua", "list[1]", 1, 0, "0"},
		{"a.lua", "list[2][1]", 2000, math.Copysign(0, -1), "0.0"},
		{"a.lua", "list[2][3]", -3, 1 << 53, "9007199254740992"},
		{"a.lua", "rings[1].n", 4, 4, "4"},
		{"a.lua", "rings[2].n", 5, 50, "50"},
	}
	for name, save := range savings {
		t.Run(name, func(t *testing.T) {
			source := save(unmarked.Replace(spellings))
			numbers, err := Numbers("stage.toml", source)
			must(t, err)
			wantEqual(t, len(want), len(numbers))
			for i, w := range want {
				wantEqual(t, NumberName{w.part, w.key}, numbers[i].NumberName)
				wantEqual(t, w.value, numbers[i].Value)
				pieces := strings.Split(spellings, "«")
				_, after, _ := strings.Cut(pieces[i+1], "»")
				pieces[i+1] = w.replacement + after
				edited, err := WithNumbers("stage.toml", source, map[NumberName]float64{numbers[i].NumberName: w.to})
				must(t, err)
				wantEqual(t, save(unmarked.Replace(strings.Join(pieces, ""))), edited)
			}
		})
	}
}

func TestValuesThatCannotBeWritten(t *testing.T) {
	source := []byte(oneEvent + "args = { n = 1, x = 1.0 }")
	numbers, err := Numbers("stage.toml", source)
	must(t, err)
	for want, values := range map[string]map[NumberName]float64{
		`"n" cannot be written as 1.5`:   {numbers[0].NumberName: 1.5},
		`"n" cannot be written as 1e+19`: {numbers[0].NumberName: 1e19},
		`"x" cannot be written as +Inf`:  {numbers[1].NumberName: math.Inf(1)},
		"is not in the file":             {{"other", "n"}: 1},
	} {
		_, err := WithNumbers("stage.toml", source, values)
		wantError(t, err, want)
	}
}

func TestSetReplacesEveryNumberUnderItsKey(t *testing.T) {
	numbers, err := Numbers("stage.toml", []byte(oneEvent+"args = { a = [{ b = 1 }], b = 2 }"))
	must(t, err)
	set := []string{"a=1", " a = [2]", "c=3"}
	wantEqual(t, []string{" a = [2]", ""}, []string{numbers[0].SetBy(set), numbers[1].SetBy(set)})
}

// valuesOf has each value in the args of a stage that is neither a table nor a list.
func valuesOf(stage *Stage) map[NumberName]data.Value {
	values := map[NumberName]data.Value{}
	var visit func(part, path string, value data.Value)
	visit = func(part, path string, value data.Value) {
		switch value := value.(type) {
		case data.Table:
			for _, entry := range value {
				visit(part, strings.TrimPrefix(path+"."+keyText(entry.Key), "."), entry.Value)
			}
		case data.List:
			for i, item := range value {
				visit(part, fmt.Sprintf("%s[%d]", path, i+1), item)
			}
		default:
			values[NumberName{part, path}] = value
		}
	}
	visit("", "", stage.PlayerPattern.Args)
	for _, part := range stage.parts {
		visit(part.Name, "", part.Args)
	}
	return values
}

// checkEdit changes one number of a file, if it has any, and holds the result to the file as it was.
func checkEdit(t *testing.T, source []byte, which uint, value float64) {
	t.Helper()
	before, err := Parse("stage.toml", source)
	if err != nil {
		return
	}
	numbers, err := Numbers("stage.toml", source)
	must(t, err)
	want, count := valuesOf(before), 0
	for _, value := range want {
		if _, isNumber := value.(data.Number); isNumber {
			count++
		}
	}
	if wantEqual(t, count, len(numbers)); count == 0 {
		return
	}
	number := numbers[which%uint(count)]
	if wantEqual[data.Value](t, data.Number(number.Value), want[number.NumberName]); number.Whole {
		value = math.Floor(math.Mod(value, 1<<62))
	}
	edited, err := WithNumbers("stage.toml", source, map[NumberName]float64{number.NumberName: value})
	must(t, err)
	after, err := Parse("stage.toml", edited)
	must(t, err)
	want[number.NumberName] = data.Number(value)
	wantEqual(t, want, valuesOf(after))
	for _, stage := range []*Stage{before, after} {
		for part := range stage.partsWithArgs {
			part.Args = nil
		}
	}
	end := number.start + encodingOf(source).width*len(number.Text)
	if !reflect.DeepEqual(before, after) || !bytes.HasPrefix(edited, source[:number.start]) || !bytes.HasSuffix(edited, source[end:]) {
		t.Fatalf("more than %v changed:\n%q\n%q", number.NumberName, source, edited)
	}
	again, err := Numbers("stage.toml", edited)
	must(t, err)
	wantEqual(t, number.Whole, again[which%uint(count)].Whole)
}

func TestAnEditChangesOneNumberHoweverTheArgsAreWritten(t *testing.T) {
	for name, save := range savings {
		for seed := range uint64(150) {
			t.Run(fmt.Sprint(name, " seed ", seed), func(t *testing.T) {
				w, text := valueWriter{rand.New(rand.NewPCG(seed, 1))}, ""
				for range 3 {
					text += "[[event]]\npattern = '弾.lua'\n[event.args]\n" + w.body("event.args", w.table(2+w.IntN(3)))
				}
				_, err := Parse("stage.toml", save(text))
				must(t, err)
				checkEdit(t, save(text), w.Uint(), w.NormFloat64()*1000)
			})
		}
	}
}

func FuzzNumbers(f *testing.F) {
	for _, save := range savings {
		for which := range uint(12) {
			f.Add(save(unmarked.Replace(spellings)), which, -12.345)
		}
	}
	f.Add([]byte("event = [{ pattern = 'a.lua', args.n = 1.0 }]"), uint(0), 1e300)
	// Half a surrogate pair, and half a character at the end.
	f.Add(append(append([]byte("\xff\xfe#\x00\x00\xd8"), utf16(unicode.LittleEndian, "1\n"+oneEvent+"args.n = 1 #")[2:]...), '1'), uint(0), 2.0)
	f.Fuzz(func(t *testing.T, source []byte, which uint, value float64) {
		if !math.IsNaN(value) && !math.IsInf(value, 0) {
			checkEdit(t, source, which, value)
		}
	})
}
