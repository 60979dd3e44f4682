package render_test

import (
	"slices"
	"strconv"
	"strings"
	"testing"

	"stagerun/app/render"
	"stagerun/app/render/rendertest"
	"stagerun/collision"
)

// cardRow draws, and gives the figures of the row with a name, from left to right.
func cardRow(t *testing.T, d *render.Drawing, name string, count int) (figures []float64) {
	t.Helper()
	var list render.List
	list.Reset(windowSize)
	list.Draw(d)
	labels := list.Labels()
	i := slices.IndexFunc(labels, func(l render.Label) bool { return l.Text == name })
	if i < count {
		t.Fatalf("there is no row %q", name)
	}
	for _, label := range slices.Backward(labels[i-count : i]) {
		figure, err := strconv.ParseFloat(strings.ReplaceAll(label.Text, ",", ""), 64)
		if err != nil {
			t.Fatal(err)
		}
		figures = append(figures, figure)
	}
	return figures
}

func TestTheTreeOverlayComparesAQueryWithAScan(t *testing.T) {
	d := rendertest.Drawing(rendertest.Crowd(2000), windowSize)
	d.Overlays, d.Mouse = render.Quadtree, new(d.Layout.Field.Center())
	query, scan := cardRow(t, d, "at the mouse", 3), cardRow(t, d, "plain scan", 2)
	if query[0] < 4 || query[1] == 0 || query[1] > 1000 || scan[0] != 2000 || query[2] <= 0 || scan[1] <= 0 {
		t.Errorf("the query's cells, tests and time are %v, and the scan's tests and time %v", query, scan)
	}
	for range 25 {
		if again := cardRow(t, d, "at the mouse", 3); !slices.Equal(again, query) {
			t.Fatalf("the figures of a still scene went from %v to %v", query, again)
		}
	}
	for _, undivided := range []collision.Settings{{LeafCapacity: 2000}, {SmallestCell: 1000}} {
		d.Tree = undivided
		if got := cardRow(t, d, "at the player", 3); got[0] != 1 || got[1] != 2000 {
			t.Errorf("with %+v: %v", undivided, got)
		}
	}
	cardRow(t, d, "The run: auto, leaf 128, cell 8", 0)
}

func TestTheTreeSettingsGoRound(t *testing.T) {
	d := render.Drawing{Tree: collision.Settings{SmallestCell: 50}}
	var got []collision.Settings
	for range 5 {
		d.NextLeafCapacity()
		d.NextSmallestCell()
		got = append(got, d.Tree)
	}
	if got[0] != (collision.Settings{LeafCapacity: 16, SmallestCell: 64}) || got[4] != (collision.Settings{LeafCapacity: 1, SmallestCell: 8}) || d.Overlays != render.Quadtree {
		t.Errorf("got %v", got)
	}
}
