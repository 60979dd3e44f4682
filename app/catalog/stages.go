// Package catalog looks through folders for the stages and replays that the start screen offers.
package catalog

import (
	"math/rand/v2"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"stagerun/internal/safefile"
	"stagerun/internal/userfile"
	"stagerun/patterns"
	"stagerun/stage"
	"stagerun/timeline"
)

// Stage is a stage to offer.
type Stage struct {
	// Name is what stage.Load takes. Key is the same for all names of one file.
	Name, Key string
	// Title is what a list calls it, File is its short name, and Place says where it was found.
	Title, File, Place string
	// Summary is the comment on its first line, unless that only names the file.
	Summary string
	Load    func() (*stage.Stage, error)
}

const (
	stageFile = "stage.toml"
	// longestSource is the most of a file that is read for its title. A longer one is listed by its name.
	longestSource = 1 << 20
)

// hasEvents tells a stage file from the TOML files of other programs, even if it has errors.
var hasEvents = regexp.MustCompile(`(?i)(^|[\r\n])\W*event\W*(\]\]|=)`)

// Stages lists those in the working folder, those beside the program, and the bundled ones.
func Stages() []Stage {
	stages := stagesIn(".", "In this folder")
	if program, err := os.Executable(); err == nil {
		stages = append(stages, stagesIn(filepath.Dir(program), "Beside the program")...)
	}
	return Distinct(append(stages, bundled()...))
}

// Distinct keeps the first of the stages that are one file.
func Distinct(stages []Stage) []Stage {
	seen := map[string]bool{}
	return slices.DeleteFunc(stages, func(s Stage) bool {
		again := seen[s.Key]
		seen[s.Key] = true
		return again
	})
}

// stagesIn lists a folder's stage files, and its subfolders that have a stage.toml.
// Its patterns are listed only if it has no stage file, as they are otherwise parts of that.
func stagesIn(folder, place string) []Stage {
	var files, folders, singles []Stage
	entries, _ := os.ReadDir(folder)
	for _, entry := range entries {
		path, name := filepath.Join(folder, entry.Name()), strings.ToLower(entry.Name())
		switch {
		case strings.HasPrefix(name, "."), strings.HasSuffix(name, ".d.lua"):
		case name == stageFile:
			files = slices.Insert(files, 0, onDisk(path, place))
		case strings.HasSuffix(name, ".toml"):
			if hasEvents.Match(sourceOf(path)) {
				files = append(files, onDisk(path, place))
			}
		case strings.HasSuffix(name, ".lua"):
			singles = append(singles, onDisk(path, place))
		case !entry.Type().IsRegular():
			if file, ok := stageFileIn(path); ok {
				folders = append(folders, onDisk(file, place))
			}
		}
	}
	if len(files) > 0 {
		singles = nil
	}
	return slices.Concat(files, folders, singles)
}

func stageFileIn(folder string) (path string, ok bool) {
	name, _ := userfile.NewSpeller(os.DirFS(folder)).Find(stageFile)
	path = filepath.Join(folder, name)
	_, err := os.Stat(path)
	return path, err == nil
}

// sourceOf is empty for what cannot be read at once. Loading the stage says why.
func sourceOf(path string) []byte {
	if info, err := os.Stat(path); err != nil || !userfile.IsFile(info) {
		return nil
	}
	source, _ := userfile.Read(os.Open, path, longestSource)
	source, _, _ = transform.Bytes(unicode.BOMOverride(transform.Nop), source)
	return source
}

func onDisk(path, place string) Stage {
	s := describe(path, filepath.Base(path), sourceOf(path))
	s.Key, s.Place = safefile.RealPath(path), place
	// Every folder's stage file has the same name.
	if folder := filepath.Base(filepath.Dir(s.Key)); strings.EqualFold(s.File, stageFile) {
		if s.File = filepath.Join(folder, s.File); strings.EqualFold(s.Title+".toml", stageFile) {
			s.Title = folder
		}
	}
	return s
}

func bundled() []Stage {
	var stages, singles []Stage
	for _, entry := range patterns.List() {
		source, _ := patterns.Files.ReadFile(entry.File)
		s := describe(patterns.Prefix+entry.Name, entry.File, source)
		if s.File = entry.Name; filepath.Ext(entry.File) == ".lua" {
			s.Place = "Bundled patterns"
			singles = append(singles, s)
		} else {
			s.Place = "Bundled stages"
			stages = append(stages, s)
		}
	}
	return append(stages, singles...)
}

// Loaded offers a stage that is not on a disk.
func Loaded(loaded *stage.Stage) Stage {
	s := describe(loaded.Entry(), path.Base(loaded.Entry()), loaded.Sources()[loaded.Entry()])
	s.Load = func() (*stage.Stage, error) { return loaded, nil }
	return s
}

// NewSeed picks one of at most six digits, so that it is easy to read off the screen and type again.
func NewSeed() uint64 { return rand.Uint64N(1_000_000) }

// firstComment passes over the line that names a schema for editors.
var firstComment = regexp.MustCompile(`\A(?:#:schema[^\r\n]*\s+)?(?:#+|--+)[ \t]+([^\r\n]*)`)

func describe(name, file string, source []byte) Stage {
	extension := filepath.Ext(file)
	s := Stage{Name: name, Key: name, File: file, Title: strings.TrimSuffix(file, extension)}
	s.Load = func() (*stage.Stage, error) { return stage.Load(name) }
	if strings.EqualFold(extension, ".toml") {
		if parsed, _ := timeline.Parse(file, source); parsed.Title != "" {
			s.Title = parsed.Title
		}
	}
	if comment := firstComment.FindSubmatch(source); comment != nil {
		if text := strings.TrimSpace(string(comment[1])); !strings.EqualFold(text, file) {
			s.Summary = text
		}
	}
	return s
}
