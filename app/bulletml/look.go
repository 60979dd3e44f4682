package bulletml

import "strconv"

// BulletML says nothing of looks, so each kind takes the next color, and a shape that hints at what it does.
var (
	colors        = []string{"cyan", "magenta", "gold", "violet", "green", "orange", "blue", "pink", "teal", "red", "lime", "purple"}
	plainShapes   = []string{"ball", "rice", "petal", "crystal"}
	steeredShapes = []string{"kunai", "arrow", "butterfly", "card"}
	firingShapes  = []string{"ring", "star", "bubble"}
)

// looks counts the kinds so far: all of them, and those that plainly fly, that steer, and that fire.
type looks struct{ all, plain, steered, firing int }

func (l *looks) next(t thread) []table {
	shapes, count, size := plainShapes, &l.plain, []table(nil)
	switch {
	case t.has("fire"):
		shapes, count, size = firingShapes, &l.firing, []table{text("size = 7")}
	case t.has("changeDirection") || t.has("changeSpeed") || t.has("accel"):
		shapes, count = steeredShapes, &l.steered
	}
	return append([]table{text("shape = " + take(shapes, count)), text("color = " + take(colors, &l.all))}, size...)
}

func take(choices []string, taken *int) string {
	*taken++
	return strconv.Quote(choices[(*taken-1)%len(choices)])
}
