package script

import (
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"stagerun/sim/base"
	"stagerun/sim/scene"
)

func captured(pattern, text string) (names []string) {
	for _, match := range regexp.MustCompile(pattern).FindAllStringSubmatch(text, -1) {
		names = append(names, match[1])
	}
	return names
}

// fieldsOf lists the annotated fields of a class and of its parents.
func fieldsOf(class string) []string {
	block := regexp.MustCompile(`---@class (?:\(exact\) )?` + class + `\b:?(.*)\n((?:---@field.*\n)*)`).FindStringSubmatch(string(Annotations))
	names := captured(`---@field (\w+)`, block[2])
	for _, parent := range captured(`(\w+)`, block[1]) {
		names = append(names, fieldsOf(parent)...)
	}
	return names
}

func keysOf[M ~map[string]V, V any](m M) []string { return slices.Collect(maps.Keys(m)) }

// luaReference is the overview, and the pages that its table lists.
func luaReference(t *testing.T) string {
	read := func(name string) string {
		page, err := os.ReadFile("../docs/" + name)
		if err != nil {
			t.Fatal(err)
		}
		return string(page)
	}
	pages := []string{read("lua.md")}
	for _, name := range captured(`(?m)^\| \[.*?\]\((.*?\.md)\)`, pages[0]) {
		pages = append(pages, read(name))
	}
	return strings.Join(pages, "\n")
}

func TestAnnotationsAndManualMatchTheAPI(t *testing.T) {
	inCode := captured(`(\w+)`, strings.Join(captured("`([^`\n]+)`", luaReference(t)), " "))
	readable := append(keysOf(formulaInputs), "along")
	for name, field := range numberNames {
		if field.IsNumberOfAKind() {
			readable = append(readable, name)
		}
	}
	annotations := string(Annotations)
	methods := func(classes string) []string { return captured(`(?m)^function (?:`+classes+`):(\w+)`, annotations) }
	alias := func(name string) []string {
		return captured(`"(\w+)"`, captured(`---@alias `+name+`(.*)`, annotations)[0])
	}
	for what, lists := range map[string][2][]string{
		"globals":          {keysOf(globalFunctions()), captured(`(?m)^function (\w+)\(`, annotations)},
		"kinds":            {keysOf(kindMethods()), methods("Kind")},
		"enemy kinds":      {keysOf(enemyKindMethods()), methods("EnemyKind")},
		"regions":          {keysOf(regionMethods()), methods("Region")},
		"handles":          {keysOf(handleMethods()), methods("Handle|Bullet|Group|Enemy|Task")},
		"player":           {keysOf(playerReadings), fieldsOf("Player")},
		"player's methods": {keysOf(playerMethods()), methods("player")},
		"phase":            {keysOf(phaseReadings), fieldsOf("Phase")},
		"phase's methods":  {keysOf(phaseMethods()), methods("phase")},
		"gifts":            {giftFields.names(), fieldsOf("Gift")},
		"change":           {liveFields.names(), fieldsOf("Change")},
		"enemy's change":   {liveEnemyFields.names(), fieldsOf("EnemyChange")},
		"look":             {lookFields.names(), fieldsOf("Look")},
		"items":            {scene.ItemNames, alias("Item")},
		"field":            {keysOf(fieldReadings), fieldsOf("Field")},
		"bullet":           {bulletFields.names(), fieldsOf("BulletFields")},
		"laser":            {laserFields.names(), fieldsOf("LaserFields")},
		"emitter":          {emitterFields.names(), fieldsOf("EmitterFields")},
		"enemy":            {enemyFields.names(), fieldsOf("EnemyFields")},
		"drops":            {dropFields.names(), fieldsOf("Drops")},
		"formation":        {formationFields.names(), fieldsOf("Formation")},
		"step":             {stepFields.names(), fieldsOf("Step")},
		"formula":          {readable, fieldsOf("BulletState")},
		"shapes":           {scene.ShapeNames, alias("Shape")},
		"colors":           {colorNames, alias("Color")},
		"sounds":           {scene.SoundNames, alias("Sound")},
		"eases":            {base.CurveNames, alias("Ease")},
	} {
		api, annotated := slices.Sorted(slices.Values(lists[0])), slices.Compact(slices.Sorted(slices.Values(lists[1])))
		if !slices.Equal(api, annotated) {
			t.Errorf("%s: the API has %v\nthe annotations %v", what, api, annotated)
		}
		for _, name := range api {
			if !slices.Contains(inCode, name) {
				t.Errorf("%s: the manual lacks %s", what, name)
			}
		}
	}
}
