package project

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const root = "../.."

// A package may import only those on later lines. A name stands for its subpackages too.
var layers = [][]string{
	{"cmd/stagerun"},
	{"internal/studio", "internal/analyze"},
	{"internal/picture"},
	{"internal/window", "internal/film", "internal/report", "internal/starter"},
	{"internal/render", "internal/recording", "internal/bulletml"},
	{"stage"},
	{"script"},
	{"timeline", "replay", "sim", "internal/sandbox", "patterns"},
	{"collision", "internal/formula", "internal/input", "internal/safefile"},
	{"internal/detmath", "internal/agenda", "internal/diag", "internal/interrupt", "internal/parallel", "internal/userfile", "internal/testenv", "internal/project"},
}

func layerOf(pkg string) (layer int, name string) {
	for layer, names := range layers {
		if i := slices.IndexFunc(names, func(name string) bool { return strings.HasPrefix(pkg+"/", "stagerun/"+name+"/") }); i >= 0 {
			return layer, names[i]
		}
	}
	return -1, ""
}

func command(t *testing.T, env []string, name string, args ...string) string {
	t.Helper()
	cmd := exec.Command(name, args...)
	cmd.Dir, cmd.Env = root, append(os.Environ(), env...)
	var stderr strings.Builder
	cmd.Stderr = &stderr
	output, err := cmd.Output()
	if err != nil {
		t.Fatalf("%v %s %v: %v\n%s%s", env, name, args, err, output, stderr.String())
	}
	return string(output)
}

func TestImportsRunOneWay(t *testing.T) {
	for line := range strings.Lines(command(t, nil, "go", "list", "-e", "-tags", "window", "-f", `{{.ImportPath}} {{join .Imports " "}}`, "./...")) {
		packages := strings.Fields(line)
		from, fromName := layerOf(packages[0])
		if from < 0 {
			t.Errorf("%s has no layer", packages[0])
		}
		for _, imported := range packages[1:] {
			if to, toName := layerOf(imported); to >= 0 && to <= from && toName != fromName {
				t.Errorf("%s must not import %s", packages[0], imported)
			}
			if strings.Contains(imported, "faiface") && fromName != "internal/window" {
				t.Errorf("%s imports %s, which needs cgo", packages[0], imported)
			}
		}
	}
}
