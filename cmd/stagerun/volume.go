package main

import (
	"errors"
	"strconv"
	"strings"

	"stagerun/app/settings"

	"github.com/spf13/cobra"
)

// volumeFlag is a percentage, which if given wins over the settings.
type volumeFlag struct {
	percent int
	given   bool
}

func (v *volumeFlag) addTo(cmd *cobra.Command) {
	cmd.Flags().Var(v, "volume", "how loud the window is this time, from 0 to 100")
}

func (v *volumeFlag) String() string { return strconv.Itoa(v.percent) }
func (*volumeFlag) Type() string     { return "percent" }

func (v *volumeFlag) Set(text string) error {
	percent, err := strconv.Atoi(strings.TrimSuffix(text, "%"))
	if err != nil || percent < 0 || percent > settings.FullVolume {
		return errors.New("it must be a whole number from 0 to 100")
	}
	*v = volumeFlag{percent, true}
	return nil
}
