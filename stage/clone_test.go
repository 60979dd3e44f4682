package stage_test

import (
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"stagerun/stage"
)

// neverChange is the types that a run and its copy may both point to.
var neverChange = []string{
	"*stage.Stage", "*stage.happening", "*stage.endedPhase", "*stage.recordedPractice", "*timeline.Stage", "*timeline.Event", "*timeline.Phase", "[]timeline.Event",
	"[]*timeline.Phase", "[][]int", "[]string", "*int", "*uint64", "*stage.entrance", "base.Ramps", "data.Table", "*[2]base.End", "*rules.EnemyKind", "*bullets.Rule", "*bullets.Kind",
	"[]bullets.Action", "*script.luaAPI", "[]script.Site", "[]scene.Printed", "*formula.Program",
}

// notCopied is the fields that a copy starts without, or whose copying other tests cover.
var notCopied = []string{
	"stage.Run.OnMark", "stage.Run.recorder", "stage.Options.Print", "stage.director.due", "script.Config.Print",
	"script.Host.vm", "script.Host.refs", "script.Host.clonedBytes", "script.task.thread", "script.callback.fn", "script.member.onDeath",
	"script.Host.changes", "script.Host.plainChanges",
	"script.Host.compiler", "script.Host.uncompiled", "script.task.point", "script.task.numbers", "script.task.objects", "script.task.obstacle",
	"script.task.reusable",
	"rules.Game.scratch", "rules.Enemies.targets", "bullets.Store.scratch", "bullets.block.near", "bullets.block.beyond",
	"bullets.runners.ready", "bullets.runners.vanished", "scene.Laser.Points", "scene.Enemy.Hull", "bullets.laser.trailBefore",
}

// differences walks a value and its copy, and names the fields that differ or share memory that can change.
type differences struct {
	seen  map[[2]uintptr]bool
	found []string
}

func (d *differences) walk(a, b reflect.Value, field string) {
	if slices.Contains(notCopied, field) || strings.HasSuffix(field, "].spare") {
		return
	}
	switch a.Kind() {
	case reflect.Pointer, reflect.Slice, reflect.Map:
		pair := [2]uintptr{a.Pointer(), b.Pointer()}
		if a.Kind() != reflect.Pointer && a.Len()+b.Len() == 0 || pair == [2]uintptr{} || a.Kind() == reflect.Pointer && d.seen[pair] {
			return
		}
		if d.seen[pair] = true; pair[0] != pair[1] {
			d.inside(a, b, field)
		} else if !slices.Contains(neverChange, a.Type().String()) {
			d.found = append(d.found, field+" is shared")
		}
	case reflect.Struct:
		for i := range a.NumField() {
			d.walk(a.Field(i), b.Field(i), a.Type().String()+"."+a.Type().Field(i).Name)
		}
	case reflect.Array:
		d.inside(a, b, field)
	case reflect.Func, reflect.Interface:
		if a.IsNil() != b.IsNil() {
			d.found = append(d.found, field+" is lost")
		}
	default:
		// Printed, so that a random stream kept as the bits of a NaN equals itself.
		if !a.Equal(b) && fmt.Sprint(a) != fmt.Sprint(b) {
			d.found = append(d.found, field+" differs")
		}
	}
}

func (d *differences) inside(a, b reflect.Value, field string) {
	switch isColumn := strings.HasPrefix(field, "bullets.block.") && a.Kind() == reflect.Slice; {
	case isColumn:
		// A copy has less spare room, whose contents mean nothing. Its later hashes show that the rest is there.
	case a.Kind() == reflect.Pointer && a.IsNil() == b.IsNil():
		d.walk(a.Elem(), b.Elem(), field)
	case a.Kind() == reflect.Pointer || a.Len() != b.Len():
		d.found = append(d.found, field+" is lost")
	case a.Kind() == reflect.Map:
		for _, key := range a.MapKeys() {
			if other := b.MapIndex(key); other.IsValid() {
				d.walk(a.MapIndex(key), other, field)
			}
		}
	default:
		for i := range a.Len() {
			d.walk(a.Index(i), b.Index(i), field)
		}
	}
}

func faultsOfCopy[T any](original, clone *T) []string {
	d := differences{seen: map[[2]uintptr]bool{}}
	d.walk(reflect.ValueOf(original), reflect.ValueOf(clone), "")
	slices.Sort(d.found)
	return slices.Compact(d.found)
}

func checkCopied(t *testing.T, original, clone *stage.Run) {
	if faults := faultsOfCopy(original, clone); len(faults) > 0 {
		t.Errorf("in a clone at tick %d: %v", original.Tick(), faults)
	}
}

func TestAFieldThatIsNotCopiedIsFound(t *testing.T) {
	type state struct {
		shared, lost []int8
		count        int
	}
	original := &state{[]int8{1}, []int8{2}, 3}
	want := []string{"stage_test.state.count differs", "stage_test.state.lost is lost", "stage_test.state.shared is shared"}
	if got := faultsOfCopy(original, &state{shared: original.shared}); !slices.Equal(got, want) {
		t.Error(got)
	}
}

func showcase(t testing.TB) (*stage.Stage, []stage.Keys) {
	replay, err := stage.OpenReplay("testdata/replays/showcase.replay")
	if err != nil {
		t.Fatal(err)
	}
	s, _ := replay.Stage()
	return s, replay.Inputs()
}

func TestClonesOfTheShowcaseGoOnAsItDoes(t *testing.T) {
	s, inputs := showcase(t)
	run, relay := start(t, s, stage.Options{}), start(t, s, stage.Options{})
	for !run.Done() {
		if err := errors.Join(play(run, inputs, run.Tick()+97), play(relay, inputs, relay.Tick()+97)); err != nil || run.Result() != relay.Result() {
			t.Fatal(run.Tick(), err)
		}
		relay = relay.Clone()
		checkCopied(t, run, run.Clone())
	}
}

func BenchmarkCloneShowcase(b *testing.B) {
	s, inputs := showcase(b)
	var runs []*stage.Run
	for run := start(b, s, stage.Options{}); !run.Done() && play(run, inputs, run.Tick()+100) == nil; {
		runs = append(runs, run.Clone())
	}
	best := slices.Repeat([]time.Duration{time.Hour}, len(runs))
	for b.Loop() {
		for i, run := range runs {
			began := time.Now()
			run.Clone()
			best[i] = min(best[i], time.Since(began))
		}
	}
	b.ReportMetric(float64(slices.Max(best).Microseconds()), "µs/worst-tick")
}
