package reference

import "testing"

func TestCompare(t *testing.T) {
	for _, c := range []struct {
		name, a, b string
		unpaired   int
	}{
		{"in another order", "60,1,1 60,5,5", "60,5,5.04 60,1,1", 0},
		{"too far", "60,1,1", "60,1.04,1.04", 2},
		{"in another tick", "60,1,1", "120,1,1", 2},
		{"missing", "600,1,1", "", 1},
		{"extra", "", "60,1,1", 1},
		{"one cannot stand for two", "60,1,1 60,1,1", "60,1,1", 1},
		{"an early pair gives way", "60,0.04,0 60,-0.02,0", "60,0,0 60,0.08,0", 0},
		{"excused at the edge", "60,255.96,0 60,3,-287.96", "", 0},
		{"not excused near it", "60,255.9,0", "", 1},
	} {
		got, err := compare([]byte("tick,x,y\n"+c.a), []byte("tick,x,y,id\n"+c.b))
		if err != nil || got.Unpaired != c.unpaired {
			t.Errorf("%s: %+v, %v; want %d unpaired", c.name, got, err, c.unpaired)
		}
	}
	for _, bad := range []string{"", "tick,x,y\n60,1", "tick,x,y\n60,NaN,0"} {
		if _, err := compare([]byte("tick,x,y\n"), []byte(bad)); err == nil {
			t.Errorf("the trace %q was accepted", bad)
		}
	}
}
