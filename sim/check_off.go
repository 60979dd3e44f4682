//go:build !checks

package sim

func checkFinite(...float64) {}

func (*World) checkState() {}
