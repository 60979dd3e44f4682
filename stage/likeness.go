package stage

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
)

// likeness is how sure it is that an author would call two stages the same one.
type likeness int

const (
	otherStage likeness = iota
	probablySame
	surelySame
)

// likenessTo weighs the titles, the names of events and phases, their args and the text of the patterns.
// The names of files say nothing, as every stage has a stage.toml and files get renamed.
func (s *Stage) likenessTo(other *Stage) likeness {
	texts, otherTexts := s.patternTexts(), other.patternTexts()
	names, otherNames := s.givenNames(), other.givenNames()
	args, otherArgs := s.givenArgs(), other.givenArgs()
	title, otherTitle := s.timeline.Title, other.timeline.Title
	alike, alikeInOther := countAlike(texts, otherTexts), countAlike(otherTexts, texts)
	sameTitle := strings.EqualFold(title, otherTitle)
	retitled := !sameTitle && title != "" && otherTitle != ""
	sharedArgs := shared(args, otherArgs)

	switch {
	case sameTitle && alike == len(texts) && alikeInOther == len(otherTexts) && maps.Equal(names, otherNames) &&
		2*sharedArgs >= max(len(args), len(otherArgs)):
		return surelySame
	// Stages made from one template share their title and names, and stages of bundled patterns differ only in their args.
	case alike == 0, retitled && sharedArgs == 0 && len(args)+len(otherArgs) > 0:
		return otherStage
	}
	const sameTitleWeight, newTitleWeight, nameWeight, patternWeight = 4, -2, 2, 3
	score := patternWeight * agreement(min(alike, alikeInOther), len(texts), len(otherTexts))
	if len(names) > 0 && len(otherNames) > 0 {
		score += nameWeight * agreement(shared(names, otherNames), len(names), len(otherNames))
	}
	if retitled {
		score += newTitleWeight
	} else if sameTitle && title != "" {
		score += sameTitleWeight
	}
	if score > 0 {
		return probablySame
	}
	return otherStage
}

// agreement is 1 if two lists have much in common, -1 if they have little, and 0 if one is a small part of the other.
func agreement(common, a, b int) int {
	switch {
	case 2*common < min(a, b):
		return -1
	case 4*common < max(a, b):
		return 0
	}
	return 1
}

// givenNames is the names of events and phases, less those that come from the name of a pattern's file.
func (s *Stage) givenNames() map[string]bool {
	names := map[string]bool{}
	for part := range s.parts() {
		if !strings.HasPrefix(part.Name, part.Pattern) {
			names[strings.ToLower(part.Name)] = true
		}
	}
	return names
}

// givenArgs is each key and value that an event or a phase passes to its pattern.
func (s *Stage) givenArgs() map[string]bool {
	args := map[string]bool{}
	for part := range s.parts() {
		for _, arg := range part.Args {
			args[fmt.Sprint(arg)] = true
		}
	}
	return args
}

// patternTexts leaves out required files, as unrelated stages share libraries.
func (s *Stage) patternTexts() (texts []phrases) {
	seen := map[string]bool{}
	for part := range s.parts() {
		if !seen[part.Pattern] {
			seen[part.Pattern], texts = true, append(texts, phrasesOf(s.files[part.Pattern]))
		}
	}
	return texts
}

// countAlike is about how many of some texts resemble one of the others.
func countAlike(texts, others []phrases) int {
	// A sample keeps the work linear in a stage of thousands of patterns.
	const mostSampled = 50
	sample, alike := texts[:min(len(texts), mostSampled)], 0
	for _, text := range sample {
		if slices.ContainsFunc(others, text.resembles) {
			alike++
		}
	}
	return alike * len(texts) / max(len(sample), 1)
}

// phrases is each pair of neighboring names or numbers in some Lua.
type phrases map[[2]string]bool

var (
	commentOrWord = regexp.MustCompile(`--.*|[\w.]+`)
	keywords      = strings.Fields("and do else elseif end false for function if in local nil not or repeat return then true until while")
)

func phrasesOf(source []byte) phrases {
	// The start of a file is enough to know it by.
	const mostWords = 5000
	found, last := phrases{}, ""
	for _, word := range commentOrWord.FindAllString(string(source), mostWords) {
		if !strings.HasPrefix(word, "--") && !slices.Contains(keywords, word) {
			found[[2]string{last, word}], last = true, word
		}
	}
	return found
}

// resembles is true if about half of both is the same, or nearly all of the shorter.
func (p phrases) resembles(other phrases) bool {
	common := shared(p, other)
	return 4*common >= len(p)+len(other) || common > 2 && 5*common >= 4*min(len(p), len(other))
}

func shared[K comparable](a, b map[K]bool) (count int) {
	if len(a) > len(b) {
		a, b = b, a
	}
	for key := range a {
		if b[key] {
			count++
		}
	}
	return count
}
