package main

import (
	"bytes"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// Some modules carry others inside them, such as GLFW and the Go fonts.
var licenseFile = regexp.MustCompile(`(?i)(^|/)((licen[sc]e|copying|notice)[^/]*|gofont/ttfs/README)$`)

// notices is the licenses of Go and of every module that a program links.
func notices(program, tags string, env ...string) ([]byte, error) {
	// Debian and Homebrew move Go's license out of GOROOT. This module of the Go project has the same one.
	root, err := runGo(env, "list", "-f", "{{.Module.Dir}}", "golang.org/x/text/transform")
	if err != nil {
		return nil, err
	}
	license, err := os.ReadFile(filepath.Join(root, "LICENSE"))
	if err != nil {
		return nil, err
	}
	modules, err := runGo(env, "list", "-tags", tags, "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}\t{{.Dir}}{{end}}{{end}}", program)
	if err != nil {
		return nil, err
	}
	var out bytes.Buffer
	fmt.Fprintf(&out, "stagerun is built with the Go standard library and the modules below.\n\n==== Go ====\n\n%s", license)
	for _, line := range slices.Compact(slices.Sorted(strings.SplitSeq(modules, "\n"))) {
		module, folder, _ := strings.Cut(line, "\t")
		fmt.Fprintf(&out, "\n==== %s ====\n\n", module)
		if err := copyLicenses(&out, os.DirFS(folder)); err != nil {
			return nil, fmt.Errorf("%s: %w", module, err)
		}
	}
	return out.Bytes(), nil
}

func copyLicenses(out *bytes.Buffer, module fs.FS) error {
	before := out.Len()
	err := fs.WalkDir(module, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !licenseFile.MatchString(path) || strings.HasSuffix(path, ".go") {
			return err
		}
		text, err := fs.ReadFile(module, path)
		fmt.Fprintf(out, "%s\n", text)
		return err
	})
	if err == nil && out.Len() == before {
		return fmt.Errorf("it has no license file")
	}
	return err
}
