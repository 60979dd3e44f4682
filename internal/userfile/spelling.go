package userfile

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
)

// Speller finds files whatever their letter case, as Windows and macOS do.
type Speller struct {
	files fs.FS
	// folders holds the names in each folder that has been listed, by their lower case.
	folders map[string]map[string][]string
}

// NewSpeller looks in a file system.
func NewSpeller(files fs.FS) *Speller {
	return &Speller{files: files, folders: map[string]map[string][]string{}}
}

// Find gives a slash-separated path as the file system spells it, or unchanged if there is no such file.
// The exact spelling comes first. Without it, several others are an error.
func (s *Speller) Find(file string) (string, error) {
	if _, err := fs.Stat(s.files, file); err == nil {
		return file, nil
	}
	found := "."
	for name := range strings.SplitSeq(file, "/") {
		switch spellings := s.namesIn(found)[strings.ToLower(name)]; {
		case len(spellings) == 0:
			return file, nil
		case len(spellings) == 1:
			name = spellings[0]
		case !slices.Contains(spellings, name):
			return file, fmt.Errorf("it could be %q or %q, which differ only in letter case", spellings[0], spellings[1])
		}
		found = path.Join(found, name)
	}
	return found, nil
}

func (s *Speller) namesIn(folder string) map[string][]string {
	if s.folders[folder] == nil {
		names := map[string][]string{}
		entries, _ := fs.ReadDir(s.files, folder)
		for _, entry := range entries {
			key := strings.ToLower(entry.Name())
			names[key] = append(names[key], entry.Name())
		}
		s.folders[folder] = names
	}
	return s.folders[folder]
}
