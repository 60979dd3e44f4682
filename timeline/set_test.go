package timeline

import (
	"strings"
	"testing"

	"stagerun/internal/data"
)

func TestSetChangesACopy(t *testing.T) {
	stage := parse(t, everyKey+"args.z = 5")
	changed, err := stage.WithSet([]string{"z=2", "n = 7", "z=3"})
	must(t, err)
	wantEqual(t, parse(t, strings.NewReplacer("z = 1", "z = 3", "args.n = 2", "args.n = 7").Replace(everyKey)+"args.z = 3"), changed)
	wantEqual(t, parse(t, everyKey+"args.z = 5"), stage)
}

func TestSetValues(t *testing.T) {
	for text, want := range map[string]data.Value{
		"7": data.Number(7), "-1.5e2": data.Number(-150), `"7"`: data.String("7"), "true": data.Bool(true), "False": data.Bool(false),
		"[1, 'a']": data.List{data.Number(1), data.String("a")}, "{b=1, a=2}": data.Table{{Key: "a", Value: data.Number(2)}, {Key: "b", Value: data.Number(1)}},
		"red": data.String("red"), "": data.String(""), "#ff0000": data.String("#ff0000"), "a=b": data.String("a=b"), "1.5s": data.String("1.5s"),
		"1\nother = 2": data.String("1\nother = 2"), "[1": data.String("[1"),
	} {
		changed, err := Single("a.lua").WithSet([]string{"z=1", "key=" + text, "a=1"})
		must(t, err)
		wantEqual(t, data.Table{{Key: "a", Value: data.Number(1)}, {Key: "key", Value: want}, {Key: "z", Value: data.Number(1)}}, changed.Events[0].Args)
	}
}

func TestBadSets(t *testing.T) {
	stage := parse(t, oneEvent+"args.arms = 5")
	for assignment, want := range map[string]string{
		"arm=3":                           `--set "arm=3": no event has "arm" in its args (did you mean "arms"?)`,
		"arms":                            "write it as KEY=VALUE",
		"=3":                              "write it as KEY=VALUE",
		"arms=nan":                        "must be a finite number",
		"arms=[2024-01-01]":               "no dates",
		"arms=\xff":                       "not UTF-8",
		"arms=" + strings.Repeat("[", 99): "limit of 16 levels",
	} {
		_, err := stage.WithSet([]string{assignment})
		wantError(t, err, want)
	}
}
