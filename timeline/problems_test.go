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
		"[sprites]\n" + keys(10_001):          "stage.toml:1: 10001 sprites; the limit is 10000",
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
		values, _, bad := decode([]byte(text))
		read, refused := unmarshal(text)
		if bad == nil && refused == nil && !strings.Contains(text, "\r") && !holds(values, read) {
			t.Fatalf("got %v, but the library reads %v", values, read)
		}
	})
}

// holds reports whether a value has all that the library read, which may have dropped keys and list items.
func holds(value, read any) bool {
	switch read := read.(type) {
	case map[string]any:
		table, ok := value.(map[string]any)
		for key, entry := range read {
			ok = ok && holds(table[key], entry)
		}
		return ok
	case []map[string]any:
		return holdsItems(value, read)
	case []any:
		return holdsItems(value, read)
	}
	return fmt.Sprintf("%T %[1]v", value) == fmt.Sprintf("%T %[1]v", read)
}

func holdsItems[T any](value any, read []T) bool {
	list, ok := value.([]any)
	for _, item := range list {
		if len(read) > 0 && holds(item, read[0]) {
			read = read[1:]
		}
	}
	return ok && len(read) == 0
}
