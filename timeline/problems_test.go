package timeline

import (
	"fmt"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
)

func markedFiles(t testing.TB) []txtar.File {
	archive, err := txtar.ParseFile("testdata/problems.txtar")
	must(t, err)
	return archive.Files
}

func TestMarkedProblems(t *testing.T) {
	for _, file := range markedFiles(t) {
		t.Run(file.Name, func(t *testing.T) {
			got := problems(string(file.Data))
			wantEqual(t, got, problems(strings.ReplaceAll(string(file.Data), "\n", "\r\n")))
			for i, line := range strings.Split(string(file.Data), "\n") {
				_, want, marked := strings.Cut(line, "#! ")
				if !marked {
					continue
				}
				if len(got) == 0 || got[0].Line != i+1 {
					t.Fatalf("line %d: want %s\nnext: %v", i+1, want, got)
				}
				wantError(t, got[0], want)
				got = got[1:]
			}
			must(t, got.Err())
		})
	}
}

func TestProblemsOfTheWholeFile(t *testing.T) {
	keys := func(count int) string {
		var text strings.Builder
		for i := range count {
			fmt.Fprintf(&text, "s%d = 'a.png'\n", i)
		}
		return text.String()
	}
	for text, want := range map[string]string{
		"":                                    "stage.toml: the stage has no events",
		"\nevent = []":                        "stage.toml:2: the stage has no events",
		"\ntitle = 'caf\xe9'\n":               "stage.toml:2: invalid UTF-8 byte: 0xe9 (save the file as UTF-8)",
		"[sprites]\n" + keys(201):             "stage.toml:1: 201 sprites; the limit is 200",
		keys(100_001):                         "stage.toml:100001: the file passes the limit of 100000 different keys",
		"a=[" + strings.Repeat("{a=1},", 3e5): "limit of 300000 tables",
		"seed =\u00a01\n":                     "that is a no-break space",
		"title = “Night”\n":                   "TOML needs straight quotes",
		strings.Repeat(" ", 16<<20+1):         "stage.toml: the file passes the limit of 16 MB",
		"a = " + strings.Repeat("[", 1e6):     "stage.toml:1: tables and lists are nested past the limit of 16 levels",
		"a=" + strings.Repeat("{a=", 1e6):     "limit of 16 levels",
		strings.Repeat("a.", 1e6) + "a=1":     "limit of 16 levels",
		"[" + strings.Repeat("'a'.", 1e6):     "limit of 16 levels",
		strings.Repeat("a", 257) + "=1":       "limit of 256 bytes",
		"a=[" + strings.Repeat("1,", 2e6):     "limit of 1000000 keys and list items",
		"a='" + strings.Repeat("[{", 1e3) + "' # " + strings.Repeat("[", 1e3): `unknown key "a"`,
	} {
		wantError(t, problems(text).Err(), want)
	}
}

// FuzzOutline holds the scanner to the library: text that decodes has an outline of the same shape.
// So no valid text can hide its nesting from the limits, or put a message on the wrong key.
func FuzzOutline(f *testing.F) {
	for _, start := range []string{"", "\r\r\n", "\uFEFF\uFEFF", "\uFEFF\xff\xfe"} {
		f.Add(start + everyKey)
	}
	for _, test := range markedFiles(f) {
		f.Add(string(test.Data))
	}
	f.Fuzz(func(t *testing.T, text string) {
		if values, shape, bad := decode([]byte(text)); bad == nil {
			wantSameShape(t, node{raw: values, shape: shape})
		}
	})
}

func wantSameShape(t *testing.T, n node) {
	table, _ := n.raw.(map[string]any)
	children := n.items()
	if len(table) != len(n.shape.keys) || len(children) != len(n.shape.items) {
		t.Fatalf("%q is %v, but its outline is %+v", n.name, n.raw, n.shape)
	}
	for key := range table {
		if n.shape.keys[key] == nil {
			t.Fatalf("the outline lacks %q", key)
		}
		children = append(children, n.get(key))
	}
	for _, child := range children {
		wantSameShape(t, child)
	}
}
