package timeline

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"
)

type schemaNode struct {
	Ref                       string `json:"$ref"`
	Description               string
	Properties, Definitions   map[string]schemaNode
	Items                     *schemaNode
	Minimum, Maximum, Default json.RawMessage
	AnyOf                     []schemaNode
	Enum                      []string
}

func readSchema(t *testing.T) (root schemaNode) {
	must(t, json.Unmarshal(Schema, &root))
	return root
}

func (n schemaNode) of(s section) schemaNode {
	for name := range strings.FieldsFuncSeq(s.header, func(r rune) bool { return strings.ContainsRune("[.]", r) }) {
		if n = n.Properties[name]; n.Items != nil {
			n = *n.Items
		}
	}
	return n
}

// refuses reports whether the validator objects to a value as such, whatever else the file lacks.
func refuses(s section, key, value string) bool {
	text := s.header + "\n" + key + " = " + value
	if strings.Contains(s.header, ".") {
		text = "[[event]]\n" + text
	}
	return regexp.MustCompile(`: ` + key + `( must be|:)`).MatchString(problems(text).Error())
}

func TestSchemaMatchesTheValidator(t *testing.T) {
	root := readSchema(t)
	wantEqual(t, difficultyNames, root.Definitions["difficulty"].AnyOf[0].Enum)
	wantEqual(t, outcomes, root.of(expectSection).Properties["outcome"].AnyOf[0].Enum)
	for _, s := range allSections {
		properties := root.of(s).Properties
		wantEqual(t, slices.Sorted(slices.Values(s.keys)), slices.Sorted(maps.Keys(properties)))
		for key, property := range properties {
			if property.Description+root.Definitions[strings.TrimPrefix(property.Ref, "#/definitions/")].Description == "" {
				t.Errorf("%s %s has no description", key, s.where)
			}
			if !refuses(s, key, "2024-01-01") {
				t.Errorf("%s %s is not checked", key, s.where)
			}
			if property.Minimum == nil {
				continue
			}
			low, high := string(property.Minimum), string(property.Maximum)
			if refuses(s, key, low) || refuses(s, key, high) || !refuses(s, key, shift(t, low, -1)) || !refuses(s, key, shift(t, high, 1)) {
				t.Errorf("%s %s does not run from %s to %s", key, s.where, low, high)
			}
		}
	}
}

func shift(t *testing.T, number string, by float64) string {
	var value float64
	must(t, json.Unmarshal([]byte(number), &value))
	if value >= 1<<63 {
		return "1e19"
	}
	return decimal(value + by)
}

func TestManualMatchesTheValidator(t *testing.T) {
	data, err := os.ReadFile("../docs/stage-file.md")
	must(t, err)
	manual, root := string(data), readSchema(t)
	defaults := Single("a.lua").Settings()
	row := regexp.MustCompile("(?m)^\\| `(\\w+)` \\| ?([^|]*?) \\|")
	for _, s := range allSections {
		heading := "# `" + s.header + "`\n"
		if s.header == "" {
			heading = "# Top level\n"
		}
		_, text, _ := strings.Cut(manual, heading)
		text, _, _ = strings.Cut(text, "\n#")
		listed := map[string]string{}
		for _, match := range row.FindAllStringSubmatch(text, -1) {
			listed[match[1]] = match[2]
		}
		for key, property := range root.of(s).Properties {
			stated, found := listed[key]
			delete(listed, key)
			if !found && !regexp.MustCompile("# `\\[+(event\\.)?"+key+"\\]").MatchString(manual) {
				t.Errorf("the manual lacks %s %s", key, s.where)
			}
			if property.Default == nil {
				continue
			}
			wantEqual(t, string(property.Default), stated)
			if actual, isSetting := defaults[strings.Trim(s.header, "[]")+"."+key]; isSetting {
				wantEqual(t, fmt.Sprint(actual), stated)
			}
		}
		wantEqual(t, map[string]string{}, listed)
	}
	for _, example := range regexp.MustCompile("(?s)```toml\n(.*?)```").FindAllStringSubmatch(manual, -1) {
		parse(t, example[1])
	}
}
