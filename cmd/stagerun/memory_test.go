package main

import (
	"runtime/debug"
	"testing"
)

func TestUsersMemoryLimitHolds(t *testing.T) {
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(-1))
	for setting, want := range map[string]int64{"8GiB": 8 << 30, "": 1500 << 20} {
		t.Setenv("GOMEMLIMIT", setting)
		debug.SetMemoryLimit(8 << 30)
		if limitMemory(); debug.SetMemoryLimit(-1) != want {
			t.Errorf("GOMEMLIMIT=%s gives a limit of %d", setting, debug.SetMemoryLimit(-1))
		}
	}
}
