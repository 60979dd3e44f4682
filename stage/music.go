package stage

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"

	"stagerun/internal/diag"
	"stagerun/internal/userfile"
	"stagerun/patterns"
	"stagerun/timeline"
)

const maxMusicBytes = 200 << 20

// MusicFile is music that a stage names. Loading a stage does not read it, and a replay does not hold it.
type MusicFile struct {
	Music
	// BuiltIn is the name of a built-in track, or "" for a file.
	BuiltIn string
	// StageFile and Line say where it is named.
	StageFile string
	Line      int
}

// MusicFiles lists each music key of the stage file that does not ask for silence.
func (s *Stage) MusicFiles() (files []MusicFile) {
	for music, line := range s.timeline.AllMusic {
		file := MusicFile{Music: music, StageFile: s.stageFile(), Line: line}
		if name, ok := strings.CutPrefix(strings.ToLower(music.Path), patterns.Prefix); ok && path.Ext(name) == "" {
			file.BuiltIn = name
		}
		files = append(files, file)
	}
	return files
}

// ReadMusic reads one of the MusicFiles, by its Path. It never reads outside the stage's folder.
// For the stage of a replay, it looks for that folder beside the replay and in the working folder.
func (s *Stage) ReadMusic(file string) ([]byte, error) { return s.readMusic(file) }

// UseMusic makes ReadMusic of the replay's stage read from some files, and not from the disk. Call it before any other method.
func (r *Replay) UseMusic(files fs.FS) { r.music = files }

// MusicPaths is where on the disk ReadMusic finds the music files of the replay's stage, for a program that must not overwrite them.
func (r *Replay) MusicPaths() (paths []string) {
	s, err := r.Stage()
	if err != nil {
		return nil
	}
	for _, music := range s.MusicFiles() {
		if music.BuiltIn != "" {
			continue
		}
		if folder, found := s.musicFolder(r.name, music.Path); found {
			spelled, _ := userfile.NewSpeller(os.DirFS(folder)).Find(music.Path)
			paths = append(paths, filepath.Join(folder, spelled))
		}
	}
	return paths
}

// leaveMusicIn notes how the disk spells each music file, and where to read it if it is ever played.
func (s *Stage) leaveMusicIn(root *os.Root) {
	s.readMusic = musicIn(root.Name())
	speller := userfile.NewSpeller(root.FS())
	for music := range s.timeline.AllMusic {
		s.spelled[music.Path], _ = speller.Find(music.Path)
	}
}

func musicFrom(files fs.FS) reader {
	return func(file string) ([]byte, error) {
		spelled, err := userfile.NewSpeller(files).Find(file)
		if err != nil {
			return nil, err
		}
		data, err := readUpTo(files, spelled, maxMusicBytes)
		if err != nil {
			return nil, errors.New(whyUnread(file, err, files))
		}
		return data, nil
	}
}

func musicIn(folder string) reader {
	return func(file string) ([]byte, error) {
		root, err := os.OpenRoot(folder)
		if err != nil {
			return nil, errors.New(diag.Reason(err))
		}
		defer root.Close()
		return musicFrom(root.FS())(file)
	}
}

// musicNear reads the music of a replay's stage.
func (s *Stage) musicNear(replayPath string) reader {
	return func(file string) ([]byte, error) {
		if folder, found := s.musicFolder(replayPath, file); found {
			return musicIn(folder)(file)
		}
		return nil, errors.New("a replay holds no music; to hear it, run the command in the stage's folder")
	}
}

// musicFolder finds the folder of a replay's stage. A replay may come from anyone,
// so a folder counts only if a stage file in it names the file as its own music.
func (s *Stage) musicFolder(replayPath, file string) (edited string, found bool) {
	for _, folder := range withSubfolders(filepath.Dir(replayPath), ".") {
		source := stageFileIn(folder, s.entry)
		if bytes.Equal(source, s.files[s.entry]) {
			return folder, true
		}
		local, _ := timeline.Parse(s.entry, source)
		for music := range local.AllMusic {
			if !found && music.Path == file && local.Title == s.timeline.Title {
				edited, found = folder, true
			}
		}
	}
	return edited, found
}

func withSubfolders(parents ...string) []string {
	folders := parents
	for _, parent := range parents {
		entries, _ := os.ReadDir(parent)
		for _, entry := range entries {
			if entry.IsDir() {
				folders = append(folders, filepath.Join(parent, entry.Name()))
			}
		}
	}
	return folders
}

// stageFileIn is empty if the folder itself has no such file. One in a subfolder would have its music there.
func stageFileIn(folder, entry string) []byte {
	root, err := os.OpenRoot(folder)
	if err != nil {
		return nil
	}
	defer root.Close()
	source, _ := readUpTo(root.FS(), path.Base(entry), maxFileBytes)
	return source
}
