package bulletml

import (
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"

	"stagerun/internal/diag"
	"stagerun/internal/userfile"
)

// Job is one file to import, and the folder for its stage.
type Job struct {
	Source, Folder string
}

// Plan lists the files that some paths name. One file goes into the folder itself. Otherwise each gets a subfolder
// that follows its place in the folder that was named, with a number if that is taken.
func Plan(paths []string, folder string) ([]Job, error) {
	var jobs []Job
	taken := map[string]int{}
	for _, path := range paths {
		found, err := find(path)
		if err != nil {
			return nil, err
		}
		if len(paths) == 1 && found[0].Source == path {
			return []Job{{path, folder}}, nil
		}
		for _, job := range found {
			// Some file systems ignore letter case.
			key, name := strings.ToLower(job.Folder), job.Folder
			for taken[strings.ToLower(name)] > 0 {
				taken[key]++
				name = job.Folder + "-" + strconv.Itoa(taken[key])
			}
			taken[strings.ToLower(name)] = 1
			jobs = append(jobs, Job{job.Source, filepath.Join(folder, name)})
		}
	}
	return jobs, nil
}

// find gives a file, or the XML files under a folder, each with the subfolder that it would like.
func find(path string) (found []Job, _ error) {
	info, err := os.Stat(path)
	if err != nil {
		return nil, diag.Errorf(path, 0, "%s", diag.Reason(err))
	}
	if !info.IsDir() {
		return []Job{{path, subfolder(filepath.Base(path))}}, nil
	}
	// The separator makes the walk follow a link that was named.
	err = filepath.WalkDir(path+string(filepath.Separator), func(source string, entry fs.DirEntry, err error) error {
		if err != nil {
			return diag.Errorf(source, 0, "%s", diag.Reason(err))
		}
		if entry.IsDir() || strings.HasPrefix(entry.Name(), ".") || !strings.EqualFold(filepath.Ext(source), ".xml") {
			return nil
		}
		name, err := filepath.Rel(path, source)
		found = append(found, Job{source, subfolder(name)})
		return err
	})
	if err == nil && len(found) == 0 {
		err = diag.Errorf(path, 0, "the folder has no .xml file")
	}
	return found, err
}

func subfolder(name string) string {
	// A name such as "...xml" must not lead out of the output folder.
	if strings.Trim(stemOf(name), ".") == "" {
		return name
	}
	return filepath.Join(filepath.Dir(name), stemOf(name))
}

// ConvertFile reads a BulletML file and translates it.
func ConvertFile(path string) (*Stage, error) {
	source, err := userfile.Read(os.Open, path, maxFileBytes)
	if err != nil {
		return nil, diag.Errorf(path, 0, "%s", diag.Reason(err))
	}
	return convert(path, source)
}
