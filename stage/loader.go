package stage

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"path"
	"slices"
	"strings"

	"stagerun/internal/diag"
	"stagerun/internal/userfile"
	"stagerun/patterns"
	"stagerun/script/sandbox"
	"stagerun/timeline"
)

const (
	maxFileBytes  = 16 << 20
	maxStageBytes = 128 << 20
	maxLuaBytes   = 32 << 20
	maxFiles      = 10_000
)

type reader func(file string) ([]byte, error)

// loader reads a stage and all that it names, and goes on past problems so as to report them all.
type loader struct {
	*Stage
	read reader
	// listing, if set, supplies the nearest spelling of a missing file.
	listing         fs.FS
	problems        diag.List
	pending         []*sandbox.Chunk
	bytes, luaBytes int
	// recorded is set for the files of a replay, which must play as they did, however they were meant.
	recorded bool
	// compiled, if set, may have a file's chunk already.
	compiled func(name string, source []byte) *sandbox.Chunk
}

// requirement is a name given to require, in a folder.
type requirement struct{ folder, name string }

func newLoader(folder string, read reader, listing fs.FS) *loader {
	return &loader{read: read, listing: listing, Stage: &Stage{
		folder: folder, files: map[string][]byte{}, chunks: map[string]*sandbox.Chunk{}, requires: map[requirement]*sandbox.Chunk{},
		spelled: map[string]string{}, readMusic: musicFrom(listing), trialResults: &trialResults{},
	}}
}

func readFrom(files fs.FS) reader {
	return func(name string) ([]byte, error) { return readUpTo(files, name, maxFileBytes) }
}

func readUpTo(files fs.FS, name string, limit int64) ([]byte, error) {
	// Opening a pipe would block.
	if info, err := fs.Stat(files, name); err != nil {
		return nil, err
	} else if !userfile.IsFile(info) {
		return nil, errors.New("it is not a file")
	}
	return userfile.Read(files.Open, name, limit)
}

// readAnyCase reads a file whatever its letter case, so that a stage made on Windows loads on Linux too.
func (l *loader) readAnyCase(files fs.FS) reader {
	speller, read := userfile.NewSpeller(files), readFrom(files)
	return func(name string) ([]byte, error) {
		spelled, err := speller.Find(name)
		if err != nil {
			return nil, err
		}
		if spelled != name {
			l.spelled[name] = spelled
		}
		return read(spelled)
	}
}

// withBundled adds the bundled files. A stage's own copy of one comes first, as in sources written out from a replay.
func withBundled(read reader) reader {
	return func(file string) ([]byte, error) {
		data, err := read(file)
		if name, ok := strings.CutPrefix(file, patterns.Prefix); ok && err != nil {
			return patterns.Files.ReadFile(name)
		}
		return data, err
	}
}

func namesIn(files fs.FS, folder string) (names []string) {
	entries, _ := fs.ReadDir(files, folder)
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

func (l *loader) load(entry string) {
	l.entry, l.timeline = entry, &timeline.Stage{}
	switch source, err := l.file(entry); {
	case err != nil:
		l.problems = append(l.problems, diag.Errorf(entry, 0, "%s", diag.Reason(err)))
	case isPattern(entry):
		l.timeline = timeline.Single(entry)
	case strings.EqualFold(path.Ext(entry), ".toml"):
		l.timeline, err = timeline.Parse(entry, source)
		l.problems = append(l.problems, diag.All(err)...)
	default:
		l.problems = append(l.problems, diag.Errorf(entry, 0, "a stage is a .toml file or a single .lua pattern%s", otherFiles[strings.ToLower(path.Ext(entry))]))
	}

	for part := range l.parts() {
		if _, err := l.chunk(part.Pattern); err != nil {
			l.cannotRead(entry, part.PatternLine, "pattern", part.Pattern, err)
		}
	}
	l.loadLooks()
	for _, sound := range l.timeline.Sounds {
		if sound.Path == "" {
			continue
		}
		if _, err := l.file(sound.Path); err != nil {
			l.cannotRead(entry, sound.Line, "sound", sound.Path, err)
		}
	}
	for i := range l.timeline.Events {
		if boss := l.timeline.Events[i].Boss; boss != nil {
			_, problems := l.bossLook(boss)
			l.problems = append(l.problems, problems...)
		}
	}
	for i := 0; i < len(l.pending); i++ { //nolint:intrange // The queue grows inside the loop.
		for _, reference := range l.pending[i].Requires {
			l.require(l.pending[i].Path, reference, l.pending[i].Needs(reference.Name))
		}
	}
}

var otherFiles = map[string]string{
	".replay": "; a replay is for watch, verify, info and render",
	".xml":    "; stagerun import makes one from BulletML",
}

func (l *loader) result() (*Stage, error) {
	if len(l.problems) == 0 {
		return l.Stage, nil
	}
	rank := func(problem *diag.Error) string {
		if problem.Path == l.entry {
			return ""
		}
		return problem.Path
	}
	slices.SortStableFunc(l.problems, func(a, b *diag.Error) int {
		return cmp.Or(cmp.Compare(rank(a), rank(b)), cmp.Compare(a.Line, b.Line))
	})
	return nil, l.located(l.problems)
}

func (l *loader) file(name string) ([]byte, error) {
	if data, ok := l.files[name]; ok {
		return data, nil
	}
	if len(l.files) >= maxFiles || l.bytes > maxStageBytes {
		return nil, fmt.Errorf("the stage is past the limit of %d files or %d MB", maxFiles, maxStageBytes>>20)
	}
	data, err := l.read(name)
	if err == nil {
		l.files[name], l.bytes = data, l.bytes+len(data)
	}
	return data, err
}

// chunk is nil, with no error, for a file that was read but does not compile.
func (l *loader) chunk(name string) (*sandbox.Chunk, error) {
	if chunk, ok := l.chunks[name]; ok {
		return chunk, nil
	}
	source, err := l.file(name)
	if err != nil {
		return nil, err
	}
	if l.luaBytes += len(source); l.luaBytes > maxLuaBytes {
		return nil, fmt.Errorf("the stage is past the limit of %d MB of Lua", maxLuaBytes>>20)
	}
	var chunk *sandbox.Chunk
	if l.compiled != nil {
		chunk = l.compiled(name, source)
	}
	if chunk == nil {
		chunk, err = sandbox.Compile(name, source)
	}
	if l.chunks[name] = chunk; err == nil {
		l.pending = append(l.pending, chunk)
		if !l.recorded {
			err = chunk.Misread
		}
	}
	l.problems = append(l.problems, diag.All(err)...)
	return chunk, nil
}

// require looks beside the requiring file, then in the stage's folder.
func (l *loader) require(from string, reference sandbox.Reference, needed bool) {
	name := sandbox.ModuleFile(reference.Name)
	err, tried := errLeavesFolder, reference.Name
	for _, folder := range []string{path.Dir(from), "."} {
		file := path.Join(folder, name)
		if path.IsAbs(name) || !fs.ValidPath(file) || strings.ContainsAny(file, ":") {
			continue
		}
		var chunk *sandbox.Chunk
		if chunk, err = l.chunk(file); err == nil {
			l.requires[requirement{path.Dir(from), reference.Name}] = chunk
			return
		}
		if tried = file; !errors.Is(err, fs.ErrNotExist) {
			break
		}
	}
	if needed || !errors.Is(err, fs.ErrNotExist) && !errors.Is(err, errLeavesFolder) {
		l.cannotRead(from, reference.Line, "require", tried, err)
	}
}

var errLeavesFolder = errors.New("it is outside the stage's folder")

func (s *Stage) resolve(from *sandbox.Chunk, name string) *sandbox.Chunk {
	return s.requires[requirement{path.Dir(from.Path), name}]
}

func (l *loader) cannotRead(from string, line int, what, file string, err error) {
	// Listing a folder for each of thousands of missing files would take quadratic time.
	const mostHints = 50
	listing := l.listing
	if len(l.problems) >= mostHints {
		listing = nil
	}
	l.problems = append(l.problems, diag.Errorf(from, line, "%s: cannot read %q: %s", what, file, whyUnread(file, err, listing)))
}

// whyUnread puts an error in words, with the nearest spelling of a missing file if there is a listing.
func whyUnread(file string, err error, listing fs.FS) string {
	reason := diag.Reason(err)
	if strings.Contains(reason, "escapes") {
		reason = "a link leads outside the stage's folder"
	}
	if errors.Is(err, fs.ErrNotExist) && listing != nil {
		folder, name := path.Split(file)
		known := namesIn(listing, path.Clean(folder))
		if folder == patterns.Prefix {
			known = namesIn(patterns.Files, ".")
		}
		reason += suggestFile(name, known)
	}
	return reason
}

// parts visits the player's pattern, and then the events and phases that have a pattern, in file order.
func (s *Stage) parts() iter.Seq[*timeline.Part] {
	return func(yield func(*timeline.Part) bool) {
		if own := &s.timeline.PlayerPattern; own.Pattern != "" && !yield(own) {
			return
		}
		for i := range s.timeline.Events {
			event := &s.timeline.Events[i]
			if event.Pattern != "" && !yield(&event.Part) {
				return
			}
			for j := 0; event.Boss != nil && j < len(event.Boss.Phases); j++ {
				if phase := &event.Boss.Phases[j]; phase.Pattern != "" && !yield(&phase.Part) {
					return
				}
			}
		}
	}
}
