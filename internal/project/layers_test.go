package project

import (
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

const root = "../.."

// A package may import only those on later lines. It belongs to the longest name that its path starts with.
var layers = [][]string{
	{"cmd/stagerun", "app/web/viewer", "tools"},
	{"app/web"},
	{"app/studio", "app/analyze"},
	{"app/settings"},
	{"app/keymap", "app/picture", "app/seek"},
	{"app/window", "app/film", "app/report", "app/starter", "app/catalog"},
	{"app/audio", "app/render", "app/recording", "app/tuning", "app/bulletml"},
	{"stage"},
	{"script"},
	{"script/sandbox", "sim"},
	{"sim/rules"},
	{"sim/bullets"},
	{"sim/base"},
	{"sim/scene", "sim/formula"},
	{"timeline", "replay", "patterns", "collision"},
	{"internal"},
}

// Front ends reach the engine only through package stage and the types that it gives.
var onlyForTheEngine = []string{"script", "script/sandbox", "sim", "sim/rules", "sim/bullets", "sim/base", "sim/formula"}

func layerOf(pkg string) (layer int, name string) {
	layer = -1
	for i, names := range layers {
		for _, candidate := range names {
			if strings.HasPrefix(pkg+"/", "stagerun/"+candidate+"/") && len(candidate) > len(name) {
				layer, name = i, candidate
			}
		}
	}
	return layer, name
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
			to, toName := layerOf(imported)
			isFrontEnd := strings.HasPrefix(fromName, "app/") || strings.HasPrefix(fromName, "cmd/")
			if to >= 0 && to <= from && toName != fromName || isFrontEnd && slices.Contains(onlyForTheEngine, toName) {
				t.Errorf("%s must not import %s", packages[0], imported)
			}
			if strings.Contains(imported, "faiface") && fromName != "app/window" {
				t.Errorf("%s imports %s, which needs cgo", packages[0], imported)
			}
		}
	}
}
