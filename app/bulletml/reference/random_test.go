package reference

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// author writes random BulletML, which reaches corners that published patterns leave out.
// Its angles are not round, so that exact ties are rare. A reference names only a later label, so all of it ends.
type author struct {
	*rand.Rand
	label int
}

const labels = 3

func (a *author) pick(choices ...string) string { return choices[a.IntN(len(choices))] }

func (a *author) some(most int, write func() string) string {
	var out strings.Builder
	for range a.IntN(most + 1) {
		out.WriteString(write())
	}
	return out.String()
}

func tag(name, inside string) string {
	return fmt.Sprintf("<%s>%s</%s>\n", name, inside, strings.Fields(name)[0])
}

func (a *author) formula(low, high float64) string {
	return fmt.Sprintf(a.pick("%.3f", "%.3f", "%.3f * $rank", "%.3f * (1 - $rand)", "%.3f * $1", "-$2 / 3 + %.3f"), low+a.Float64()*(high-low))
}

func (a *author) typed(name string, low, high float64) string {
	base := a.pick("", " type='absolute'", " type='relative'", " type='sequence'")
	return tag(name+base, a.formula(low, high))
}

func (a *author) course() string {
	return a.pick("", a.typed("direction", -400, 400)) + a.pick("", a.typed("speed", -0.3, 0.8))
}

// referOr gives a reference, or the element itself.
func (a *author) referOr(sort string, inside func() string) string {
	if a.label == labels || a.IntN(3) > 0 {
		return tag(sort, inside())
	}
	params := a.some(2, func() string { return tag("param", a.formula(0.3, 1.2)) })
	return tag(fmt.Sprintf("%sRef label='n%d'", sort, a.label+1+a.IntN(labels-a.label)), params)
}

func (a *author) action(depth int) string {
	return a.referOr("action", func() string { return a.commands(depth) })
}

func (a *author) bullet(depth int) string {
	return a.course() + a.some(min(depth, 3), func() string { return a.action(depth - 1) })
}

func (a *author) fire(depth int) string {
	return a.course() + a.referOr("bullet", func() string { return a.bullet(depth) })
}

func (a *author) commands(depth int) string {
	return a.some(5, func() string {
		term := tag("term", a.pick(a.formula(-2, 3), a.formula(2, 50), a.formula(2, 50)))
		switch choice := a.IntN(20); {
		case choice < 5:
			return tag("wait", a.pick(a.formula(0, 3), a.formula(0, 40)))
		case choice < 9 && depth > 0:
			return a.referOr("fire", func() string { return a.fire(depth - 1) })
		case choice < 12:
			return tag("changeDirection", a.typed("direction", -200, 200)+term)
		case choice < 14:
			return tag("changeSpeed", a.typed("speed", -0.1, 0.3)+term)
		case choice < 15:
			return tag("accel", a.pick("", a.typed("horizontal", -0.1, 0.1))+a.pick("", a.typed("vertical", -0.1, 0.1))+term)
		case choice < 18 && depth > 0:
			return tag("repeat", tag("times", a.formula(0, 6))+a.action(depth-1))
		case a.IntN(10) == 0:
			return "<vanish/>"
		}
		return ""
	})
}

func randomPattern(seed uint64) string {
	a := &author{Rand: rand.New(rand.NewPCG(seed, 0))}
	var root string
	for i := range 1 + a.IntN(3) {
		root += tag(fmt.Sprintf("action label='top%d'", i), a.commands(3)+tag("fire", a.fire(3))+a.commands(2))
	}
	for a.label = 1; a.label <= labels; a.label++ {
		label := fmt.Sprintf(" label='n%d'", a.label)
		root += tag("action"+label, a.commands(2)) + tag("bullet"+label, a.bullet(2)) + tag("fire"+label, a.fire(1))
	}
	return tag("bulletml"+a.pick("", " type='horizontal'"), root)
}

func TestRandomPatternsMatch(t *testing.T) {
	programs, folder := built(t), t.TempDir()
	var files []string
	for seed := range *randomPatterns {
		files = append(files, filepath.Join(folder, fmt.Sprintf("seed%d.xml", seed)))
		if err := os.WriteFile(files[seed], []byte(randomPattern(seed)), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	mustPass(t, programs, files, []Setting{{0.73, 0.37, 0.4}})
}
