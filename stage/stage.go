// Package stage loads a stage and runs it with no window: step, read, record, verify and compare.
// It is stagerun's Go API, and the only package whose names are kept stable.
//
// A Stage is immutable and can be shared between goroutines. A Run belongs to one.
package stage

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"stagerun/internal/diag"
	"stagerun/internal/userfile"
	"stagerun/patterns"
	"stagerun/script"
	"stagerun/script/sandbox"
	"stagerun/timeline"
)

// Stage is a stage file, or a single pattern, with every file that it can load.
type Stage struct {
	// folder is what messages put before a file's path.
	folder   string
	entry    string
	timeline *timeline.Stage
	files    map[string][]byte
	chunks   map[string]*sandbox.Chunk
	requires map[requirement]*sandbox.Chunk
	*trialResults
	// tuned has the numbers in which it differs from the stage that was loaded, with which it shares its trialResults.
	tuned map[NumberName]float64
	// onDisk is false for a bundled stage, and that of a replay or of LoadFS.
	onDisk bool
	looks  looks
	// spelled holds the disk's name for each file that the stage writes in another letter case.
	spelled   map[string]string
	readMusic reader
}

// Load reads a .toml stage file, a single .lua pattern, or the bundled stage or pattern with a name.
// The error lists every problem found, each starting "path:line:".
func Load(name string) (*Stage, error) {
	l, err := open(name)
	if err != nil {
		return nil, err
	}
	return l.result()
}

// LoadFS is Load for a stage file or pattern at the root of a file system, such as an embed.FS.
func LoadFS(files fs.FS, name string) (*Stage, error) {
	l := newLoader("", nil, files)
	l.read = withBundled(l.readAnyCase(files))
	l.load(name)
	return l.result()
}

func open(name string) (*loader, error) {
	info, err := os.Stat(name)
	if entry, bundled := bundledEntry(name); bundled && (err != nil || info.IsDir()) {
		l := newLoader("", withBundled(readFrom(patterns.Files)), patterns.Files)
		l.load(entry)
		return l, nil
	}
	if err == nil && info.IsDir() {
		entry, _ := userfile.NewSpeller(os.DirFS(name)).Find("stage.toml")
		name = filepath.Join(name, entry)
		_, err = os.Stat(name)
	}
	if err != nil {
		return nil, missingStage(name, err)
	}
	folder, entry := filepath.Split(name)
	root, err := os.OpenRoot(filepath.Clean(folder))
	if err != nil {
		return nil, diag.Errorf(name, 0, "%s", diag.Reason(err))
	}
	defer root.Close()
	// The user named the entry, so it may be a link. What it names in turn must stay inside the folder.
	l := newLoader(filepath.ToSlash(folder), nil, root.FS())
	inside, anywhere := l.readAnyCase(root.FS()), readFrom(os.DirFS(root.Name()))
	l.read = withBundled(func(file string) ([]byte, error) {
		if file == entry {
			return anywhere(file)
		}
		return inside(file)
	})
	l.load(entry)
	l.leaveMusicIn(root)
	l.onDisk = true
	return l, nil
}

func bundledEntry(name string) (entry string, ok bool) {
	name = strings.ToLower(name)
	if inside, ok := strings.CutPrefix(name, patterns.Prefix); ok {
		name = strings.TrimSuffix(inside, path.Ext(inside))
	}
	if _, err := fs.Stat(patterns.Files, name+".toml"); err == nil {
		return name + ".toml", true
	}
	_, err := fs.Stat(patterns.Files, name+".lua")
	return patterns.Prefix + name + ".lua", err == nil
}

func missingStage(name string, err error) error {
	hint := ""
	if errors.Is(err, fs.ErrNotExist) {
		folder, file := filepath.Split(name)
		known := namesIn(os.DirFS(filepath.Clean(folder)), ".")
		if folder == "" {
			for _, bundled := range namesIn(patterns.Files, ".") {
				known = append(known, strings.TrimSuffix(bundled, path.Ext(bundled)))
			}
		}
		hint = suggestFile(file, known)
	}
	return diag.Errorf(name, 0, "%s%s", diag.Reason(err), hint)
}

// suggestFile also knows a name typed without its extension.
func suggestFile(name string, known []string) string {
	for _, whole := range []string{name + ".toml", name + ".lua"} {
		if slices.Contains(known, whole) {
			name = whole
		}
	}
	return diag.Suggest(name, known)
}

// Title is the stage's title, or else its file's name.
func (s *Stage) Title() string {
	if s.timeline.Title != "" {
		return s.timeline.Title
	}
	return strings.TrimSuffix(path.Base(s.entry), path.Ext(s.entry))
}

// Entry is the path of the stage file or the single pattern, among the Files.
func (s *Stage) Entry() string { return s.entry }

// Path is where the stage file or single pattern is, from the working folder. It is "" unless Load read it from the disk.
func (s *Stage) Path() string {
	if !s.onDisk {
		return ""
	}
	return s.folder + s.entry
}

// Files lists the stage's files, in order, by their paths from its folder.
func (s *Stage) Files() []string { return slices.Sorted(maps.Keys(s.files)) }

// Paths is Files and the music, as paths from the working folder, for a program that watches them.
func (s *Stage) Paths() []string {
	paths := s.Files()
	for i := range paths {
		paths[i] = s.folder + cmp.Or(s.spelled[paths[i]], paths[i])
	}
	for _, music := range s.MusicFiles() {
		if music.BuiltIn == "" {
			paths = append(paths, s.folder+cmp.Or(s.spelled[music.Path], music.Path))
		}
	}
	return paths
}

// Sources is the stage's files, by their paths from its folder. Their bytes must not be changed.
func (s *Stage) Sources() map[string][]byte { return maps.Clone(s.files) }

// LuaAnnotations is the Lua API, written for the Lua language server.
func LuaAnnotations() []byte { return slices.Clone(script.Annotations) }

func (s *Stage) spriteNames() []string {
	var names []string
	for _, sprite := range s.timeline.Sprites {
		names = append(names, sprite.Name)
	}
	return names
}

// stageFile is the stage file's path in messages, or "" for a single pattern.
func (s *Stage) stageFile() string {
	if isPattern(s.entry) {
		return ""
	}
	return s.folder + s.entry
}

func isPattern(file string) bool { return strings.EqualFold(path.Ext(file), ".lua") }

// located makes the paths of problems start from where the user is, not from the stage's folder.
func (s *Stage) located(err error) error {
	for _, problem := range diag.All(err) {
		if _, isFile := s.files[problem.Path]; isFile && !strings.HasPrefix(problem.Path, patterns.Prefix) || problem.Path == s.entry {
			problem.Path = s.folder + problem.Path
		}
	}
	return err
}

// mentions reports whether any of the stage's Lua has a word in it.
func (s *Stage) mentions(word string) bool {
	for path := range s.chunks {
		if bytes.Contains(s.files[path], []byte(word)) {
			return true
		}
	}
	return false
}
