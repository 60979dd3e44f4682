package project

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"testing"
)

func pages(t *testing.T) []string {
	top, _ := filepath.Glob(filepath.Join(root, "*.md"))
	docs, _ := filepath.Glob(filepath.Join(root, "docs", "*.md"))
	if len(docs) == 0 {
		t.Fatal("no pages")
	}
	return append(top, docs...)
}

// In a page's script, make is only planned, and play, watch and export must get as far as asking for the window or the viewer.
const scriptStart = `set -e
make() { command make -n -C "$ROOT" "$@" >/dev/null; }
stagerun() {
  case $1 in
    play | watch) command stagerun "$@" 2>&1 | grep -q -e '-tags window' ;;
    export) command stagerun "$@" 2>&1 | grep -q -e '-tags viewer' ;;
    *) command stagerun "$@" ;;
  esac
}
stagerun patterns spiral
`

var (
	fence    = regexp.MustCompile("(?ms)^```(lua|toml|sh|xml)\n(.*?)^```$")
	fileName = regexp.MustCompile(`\A(?:--|#|<!--) ([\w-]+\.(?:lua|toml|xml))\b`)
	failing  = regexp.MustCompile(`(?m)^(.*\S)\s+# exits (\d)$`)
)

// scriptOf plays a page's examples in order, in one folder. A file whose first line gives its name is saved under it.
func scriptOf(page string) string {
	script := scriptStart
	for i, block := range fence.FindAllStringSubmatch(page, -1) {
		language, text := block[1], block[2]
		if language == "sh" {
			script += failing.ReplaceAllString(text, "if $1; then exit 99; else test $$? = $2; fi")
			continue
		}
		name := fmt.Sprint("example", i, ".", language)
		if named := fileName.FindStringSubmatch(text); named != nil {
			name = named[1]
		}
		script += fmt.Sprintf("cat >%s <<'END_OF_EXAMPLE'\n%sEND_OF_EXAMPLE\n", name, text)
		if language != "xml" {
			script += fmt.Sprintf("stagerun check %s\nstagerun run %[1]s --invincible --inputs \"$KEYS\" --ticks 20s\n", name)
		}
	}
	return script
}

func TestEveryExampleRuns(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the examples are for a POSIX shell")
	}
	bin := filepath.Dir(build(t, "./cmd/stagerun"))
	top, _ := filepath.Abs(root)
	keys := filepath.Join(bin, "keys")
	if err := os.WriteFile(keys, []byte("1200 shoot"), 0o666); err != nil {
		t.Fatal(err)
	}
	run := func(t *testing.T, page string) ([]byte, error) {
		cmd := exec.Command("sh", "-xc", scriptOf(page))
		cmd.Dir, cmd.Env = t.TempDir(), append(os.Environ(), "PATH="+bin+":"+os.Getenv("PATH"), "ROOT="+top, "KEYS="+keys)
		return cmd.CombinedOutput()
	}
	if _, err := run(t, "```lua\nreturn function() wait(9) bullet {}:fire() end\n```"); err == nil {
		t.Error("a wrong example passes")
	}
	for _, page := range pages(t) {
		t.Run(filepath.Base(page), func(t *testing.T) {
			t.Parallel()
			if output, err := run(t, read(t, page)); err != nil {
				t.Errorf("%v:\n%s", err, output[max(0, len(output)-1500):])
			}
		})
	}
}

func TestTheReadmeShowsARealDesync(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("the examples are for a POSIX shell")
	}
	readme := read(t, filepath.Join(root, "README.md"))
	shown := regexp.MustCompile("(?s)\\$ (stagerun verify .*?)\n(.*?)```").FindStringSubmatch(readme)
	cmd := exec.Command("sh", "-c", scriptOf(readme)+"sed -i 's/1.5, angle/1.6, angle/' petals.lua\n"+shown[1])
	top, _ := filepath.Abs(root)
	cmd.Dir, cmd.Env = t.TempDir(), append(os.Environ(), "PATH="+filepath.Dir(build(t, "./cmd/stagerun"))+":"+os.Getenv("PATH"), "ROOT="+top, "KEYS="+os.DevNull)
	if output, _ := cmd.CombinedOutput(); !strings.Contains(string(output), shown[2]) {
		t.Errorf("the command says:\n%s", output)
	}
}

func TestEveryLinkLeadsSomewhere(t *testing.T) {
	link, punctuation := regexp.MustCompile(`\]\(([^)#:]*)(?:#([^)]+))?\)`), regexp.MustCompile(`[^\w -]`)
	for _, page := range pages(t) {
		for _, match := range link.FindAllStringSubmatch(read(t, page), -1) {
			target := page
			if match[1] != "" {
				target = filepath.Join(filepath.Dir(page), match[1])
			}
			text, err := os.ReadFile(target)
			found := err == nil && match[2] == ""
			for line := range strings.Lines(string(text)) {
				if strings.HasPrefix(line, "#") {
					heading := strings.ToLower(strings.TrimSpace(punctuation.ReplaceAllString(line, "")))
					found = found || strings.ReplaceAll(heading, " ", "-") == match[2]
				}
			}
			if !found {
				t.Errorf("%s: nothing at %s", page, match[0])
			}
		}
	}
}
