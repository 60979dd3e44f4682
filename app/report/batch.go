package report

import (
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"time"

	"stagerun/internal/diag"
	"stagerun/internal/parallel"
	"stagerun/internal/safefile"
)

// FindReplays replaces each folder among some paths with the replays under it, in order of name.
// A folder that has none stays, so that it is reported and a wrong path cannot pass.
func FindReplays(paths []string) (files []string) {
	for _, path := range paths {
		before := len(files)
		if info, err := os.Stat(path); err == nil && info.IsDir() {
			_ = fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
				if err != nil || !entry.IsDir() && strings.EqualFold(filepath.Ext(name), ".replay") {
					files = append(files, filepath.Join(path, name))
				}
				return nil
			})
		}
		if len(files) == before {
			files = append(files, path)
		}
	}
	return files
}

// VerifyAll verifies files on every core, and gives their verdicts in the order of the files.
func (v *Verifier) VerifyAll(files []string) iter.Seq[Verdict] {
	return func(yield func(Verdict) bool) {
		verdicts := make([]chan Verdict, len(files))
		for i := range verdicts {
			verdicts[i] = make(chan Verdict, 1)
		}
		done, earlier := make([]chan struct{}, len(files)), v.earlierNames(files)
		for i := range done {
			done[i] = make(chan struct{})
		}
		var taken atomic.Int64
		defer taken.Store(int64(len(files)))
		for range min(parallel.Jobs(), len(files)) {
			go func() {
				for i := taken.Add(1) - 1; i < int64(len(files)); i = taken.Add(1) - 1 {
					if same, found := earlier[int(i)]; found {
						<-done[same]
					}
					verdicts[i] <- v.verifyListed(files[i])
					close(done[i])
				}
			}()
		}
		for _, verdict := range verdicts {
			if !yield(<-verdict) {
				return
			}
		}
	}
}

// earlierNames finds the files that are listed twice, as through a link, which must not be updated twice at once.
func (v *Verifier) earlierNames(files []string) map[int]int {
	earlier, last := map[int]int{}, map[string]int{}
	for i := 0; v.Update && i < len(files); i++ {
		name := strings.ToLower(safefile.RealPath(files[i]))
		if same, found := last[name]; found {
			earlier[i] = same
		}
		last[name] = i
	}
	return earlier
}

func (v *Verifier) verifyListed(path string) (verdict Verdict) {
	verdict.Replay = path
	started := time.Now()
	defer func() {
		verdict.took = time.Since(started)
		// One file must not stop the rest.
		if cause := recover(); cause != nil {
			verdict = verdict.with(Unusable, diag.Errorf(path, 0, "%s", diag.Bug(cause)).Error())
		}
	}()
	if entries, err := os.ReadDir(path); err == nil {
		return verdict.with(Unusable, diag.Errorf(path, 0, "no .replay file in this folder, among %s", diag.Count(len(entries), "name")).Error())
	}
	return v.Verify(path)
}
