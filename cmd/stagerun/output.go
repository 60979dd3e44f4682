package main

import (
	"fmt"
	"os"
	"path/filepath"

	"stagerun/internal/diag"
	"stagerun/internal/safefile"
)

// stdout is where every result goes. Commands need not check their writes to it, as execute does.
var stdout checkedOutput

type checkedOutput struct{ err error }

func (o *checkedOutput) Write(data []byte) (n int, _ error) {
	if o.err == nil {
		n, o.err = os.Stdout.Write(data)
	}
	return n, o.err
}

func writeFiles(folder string, files map[string][]byte, force bool) error {
	var paths []string
	for name := range files {
		paths = append(paths, filepath.Join(folder, name))
	}
	if err := guard.Writes(paths...); err != nil {
		return exit{exitUsage, err}
	}
	if err := safefile.WriteFolder(folder, files, force); err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, "wrote %s into %s\n", diag.Count(len(files), "file"), diag.Plain(folder))
	return nil
}
