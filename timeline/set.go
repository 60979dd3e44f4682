package timeline

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"stagerun/internal/data"
	"stagerun/internal/diag"
)

// WithSet gives a copy of the stage with KEY=VALUE assignments applied, in order, to every part
// whose args have the key. It is an error if none has, except in the stage of a single pattern.
func (s *Stage) WithSet(assignments []string) (*Stage, error) {
	values := map[string]data.Value{}
	known := s.argKeys()
	for _, assignment := range assignments {
		key, value, err := parseAssignment(assignment)
		if err == nil && !known[key] && !s.takesAnyArg {
			err = fmt.Errorf("no event has %.100q in its args%s", key, diag.Suggest(key, slices.Collect(maps.Keys(known))))
		}
		if err != nil {
			return nil, fmt.Errorf("--set %.100q: %w", assignment, err)
		}
		values[key] = value
	}

	changed := s.clone()
	for part := range changed.partsWithArgs {
		for i, entry := range part.Args {
			if value, ok := values[entry.Key]; ok {
				part.Args[i].Value = value
			}
		}
	}
	if s.takesAnyArg {
		args := &changed.Events[0].Args
		for _, key := range slices.Sorted(maps.Keys(values)) {
			if index, found := args.Find(key); !found {
				*args = slices.Insert(*args, index, data.Entry{Key: key, Value: values[key]})
			}
		}
	}
	return changed, nil
}

// partsWithArgs yields the player's pattern, and then each event and phase, unless it has no args.
func (s *Stage) partsWithArgs(yield func(*Part) bool) {
	if len(s.PlayerPattern.Args) > 0 && !yield(&s.PlayerPattern) {
		return
	}
	for _, part := range s.parts {
		if len(part.Args) > 0 && !yield(part) {
			return
		}
	}
}

func (s *Stage) argKeys() map[string]bool {
	keys := map[string]bool{}
	for part := range s.partsWithArgs {
		for _, entry := range part.Args {
			keys[entry.Key] = true
		}
	}
	return keys
}

// clone copies the stage down to the top level of each part's args.
func (s *Stage) clone() *Stage {
	clone := *s
	clone.Events = slices.Clone(s.Events)
	for i, event := range clone.Events {
		if event.Boss != nil {
			boss := *event.Boss
			boss.Phases = slices.Clone(boss.Phases)
			clone.Events[i].Boss = &boss
		}
	}
	for part := range clone.partsWithArgs {
		part.Args = slices.Clone(part.Args)
	}
	return &clone
}

// parseAssignment reads the value as TOML, or else as text.
func parseAssignment(assignment string) (string, data.Value, error) {
	key, text, found := strings.Cut(assignment, "=")
	if key = strings.TrimSpace(key); !found || key == "" {
		return "", nil, errors.New("write it as KEY=VALUE")
	}
	if !utf8.ValidString(assignment) {
		return "", nil, errors.New("it is not UTF-8 text")
	}
	// As text, "False" would count as true in Lua.
	if folded := fold(text); folded == "true" || folded == "false" {
		text = folded
	}
	values, shape, bad := decode([]byte("value = " + text))
	if bad != nil && bad.isLimit {
		return "", nil, errors.New(bad.message)
	}
	if bad != nil || len(values) != 1 {
		return key, data.String(text), nil
	}
	var refused findings
	value := node{values["value"], "the value", shape, &refused}.value()
	if len(refused.problems) > 0 {
		return "", nil, errors.New(diag.Plain(refused.problems[0].Message))
	}
	return key, value, nil
}
