package main

import "stagerun/stage"

func drawDifference(path string, d *stage.Difference, before, after string) error {
	return usageError("not built")
}
