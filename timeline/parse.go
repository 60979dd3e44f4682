package timeline

import (
	"slices"

	"stagerun/internal/data"
)

// Parse reads a stage file. The error is a diag.List of every problem, in line order.
// The stage is never nil: with an error it holds what could be read, which is fit for checking but not for running.
func Parse(path string, source []byte) (*Stage, error) {
	stage, _, err := parseFile(path, source)
	return stage, err
}

func parseFile(path string, source []byte) (stage *Stage, top node, err error) {
	stage, found := newStage(path), &findings{path: path}
	if values, shape, bad := decode(source); bad != nil {
		found.add(bad.line, "%s", bad.message)
	} else {
		top = node{raw: values, shape: shape, findings: found}
		stage.read(top)
	}
	return stage, top, found.inLineOrder().Err()
}

func (s *Stage) read(top node) {
	top.section(topSection)
	s.Title, _ = top.get("title").text()
	s.Seed = readSeed(top.get("seed"))
	s.Duration = top.get("duration").time(1)

	s.readSettings(top.get("field"), fieldSection)
	s.Player = defaultPlayer(s.Field)
	s.readSettings(top.get("player"), playerSection)
	s.checkStart(func(key, problem string) { top.get("player").get(key).report("%s", problem) })
	if pattern, args := top.get("player").get("pattern"), top.get("player").get("args"); pattern.given() {
		s.PlayerPattern = Part{
			Name: playerSection.header, Pattern: pattern.path(), Line: pattern.line(), PatternLine: pattern.line(), Args: readArgs(args), IsPlayers: true,
		}
	} else if args.given() {
		args.report("args: [player] has no pattern for them to go to; give it one, or move them below an [[event]]")
	}

	s.Shared = readShared(top.get("shared"))
	s.readLooks(top)
	s.Sounds = readSounds(top.get("sounds"))
	s.Music, s.MusicLine = readMusic(top.get("music"))
	s.Expect = readExpect(top.get("expect"))
	s.readEvents(top.get("event"))
}

func readSeed(n node) uint64 {
	seed, ok := n.raw.(int64)
	if !ok || seed < 0 {
		n.mustBe("a whole number from 0 to 2^63-1")
		return 0
	}
	return uint64(seed)
}

func readShared(table node) data.Table {
	const most = 1000
	keys, ok := table.keys()
	if !ok {
		return nil
	}
	shared := data.Table{}
	for _, key := range slices.Sorted(slices.Values(keys)) {
		entry := table.get(key)
		value := entry.value()
		switch value := value.(type) {
		case data.List, data.Table:
			entry.mustBe("a number, true, false or text")
		case data.String:
			if len(value) > most {
				entry.report("%s is longer than the limit of %d bytes", entry.name, most)
			}
		}
		if shared = append(shared, data.Entry{Key: key, Value: value}); len(shared) == most+1 {
			entry.report("[shared] has more keys than the limit of %d", most)
		}
	}
	return shared
}
