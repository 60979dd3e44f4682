package main

import (
	"errors"
	"strconv"
	"strings"

	"github.com/spf13/cobra"
)

const fullVolume = 100

// volumeFlag is a percentage.
type volumeFlag int

func (v *volumeFlag) addTo(cmd *cobra.Command) {
	*v = fullVolume
	cmd.Flags().Var(v, "volume", "how loud the window is, from 0 to 100")
}

func (v *volumeFlag) String() string { return strconv.Itoa(int(*v)) }
func (*volumeFlag) Type() string     { return "percent" }

func (v *volumeFlag) Set(text string) error {
	percent, err := strconv.Atoi(strings.TrimSuffix(text, "%"))
	if err != nil || percent < 0 || percent > fullVolume {
		return errors.New("it must be a whole number from 0 to 100")
	}
	*v = volumeFlag(percent)
	return nil
}
