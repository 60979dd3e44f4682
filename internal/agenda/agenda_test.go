package agenda

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAgreesWithAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var a Agenda[int]
	model := map[int][]int{}
	for tick := range 3000 {
		for item := range random.IntN(8) {
			due := tick + random.IntN(3*wheelSize)
			a.Add(due, tick*8+item)
			model[due] = append(model[due], tick*8+item)
		}
		if tick%500 == 0 {
			original := a
			a = a.Clone()
			original.Take(tick, nil)
		}
		if got := a.Take(tick, nil); !slices.Equal(got, model[tick]) || !a.Taken(tick) || a.Taken(tick+1) {
			t.Fatalf("tick %d: got %v, want %v", tick, got, model[tick])
		}
	}
}
