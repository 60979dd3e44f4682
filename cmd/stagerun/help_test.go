package main

import (
	"os"
	"strings"
	"testing"

	"github.com/spf13/pflag"
)

func TestEveryCommandHasAnExampleAndEveryFlagIsInTheManual(t *testing.T) {
	var manual strings.Builder
	for _, page := range []string{"commands", "window", "tools", "analyze", "bulletml"} {
		text, err := os.ReadFile("../../docs/" + page + ".md")
		if err != nil {
			t.Fatal(err)
		}
		manual.Write(text)
	}
	for _, cmd := range rootCommand().Commands() {
		if !strings.Contains(cmd.Example, "stagerun "+cmd.Name()) || !strings.Contains(manual.String(), "`"+cmd.Name()) {
			t.Errorf("%s lacks an example, or is not in the manual", cmd.Name())
		}
		cmd.Flags().VisitAll(func(flag *pflag.Flag) {
			if text := manual.String(); !strings.Contains(text, "--"+flag.Name) && (flag.Shorthand == "" || !strings.Contains(text, "-"+flag.Shorthand+" ")) {
				t.Errorf("%s --%s is not in the manual", cmd.Name(), flag.Name)
			}
		})
	}
}
