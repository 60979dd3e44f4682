package main

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"stagerun/app/render"
	"stagerun/collision"
)

// addTreeFlags adds the flags that say how far a quadtree divides.
func addTreeFlags(cmd *cobra.Command, settings *collision.Settings, tree string, defaults collision.Settings) {
	usage := fmt.Sprintf("divide a cell of %s that holds more than `N` bullets (default %d)", tree, defaults.LeafCapacity)
	cmd.Flags().Func("leaf-capacity", usage, func(text string) (err error) {
		if settings.LeafCapacity, err = strconv.Atoi(text); err != nil || settings.LeafCapacity < 1 {
			return errors.New("it takes a whole number, 1 or more")
		}
		return nil
	})
	usage = fmt.Sprintf("make no cell of %s smaller than `SIZE` units (default %g)", tree, defaults.SmallestCell)
	cmd.Flags().Func("smallest-cell", usage, func(text string) error {
		size, err := strconv.ParseFloat(text, 32)
		if settings.SmallestCell = float32(size); err != nil || !(size > 0 && size <= 1e6) {
			return errors.New("it takes a number above 0 and up to 1000000")
		}
		return nil
	})
}

func addOverlayTreeFlags(cmd *cobra.Command, settings *collision.Settings) {
	addTreeFlags(cmd, settings, "the quadtree overlay", render.OverlayTree)
}
