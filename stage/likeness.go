package stage

import (
	"regexp"
	"slices"
	"strings"
)

// isVersionOf guesses whether an author would call two stages the same one. The names of their files say nothing,
// as every stage has a stage.toml and files get renamed. Their titles, the names of their events and phases,
// and the text of their patterns each speak for or against, so no one kind of edit makes a stage with a title another.
func (s *Stage) isVersionOf(other *Stage) bool {
	const sameTitle, otherTitle, nameWeight, patternWeight = 4, -2, 2, 3
	score := patternWeight * patternsAgree(s.patternTexts(), other.patternTexts())
	if a, b := s.givenNames(), other.givenNames(); len(a) > 0 && len(b) > 0 {
		score += nameWeight * agreement(shared(a, b), len(a), len(b))
	}
	switch a, b := s.timeline.Title, other.timeline.Title; {
	case a == "" || b == "":
	case strings.EqualFold(a, b):
		score += sameTitle
	default:
		score += otherTitle
	}
	return score > 0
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

func patternsAgree(a, b []phrases) int {
	if len(a) > len(b) {
		a, b = b, a
	}
	// A sample keeps the work linear in a stage of thousands of patterns.
	const mostSampled = 50
	sample, alike := a[:min(len(a), mostSampled)], 0
	for _, text := range sample {
		if slices.ContainsFunc(b, text.resembles) {
			alike++
		}
	}
	return agreement(alike*len(a)/max(len(sample), 1), len(a), len(b))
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
