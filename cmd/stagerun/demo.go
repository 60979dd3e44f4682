package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"stagerun/app/film"
	"stagerun/app/picture"
	"stagerun/app/report"
	"stagerun/app/window"
	"stagerun/internal/diag"
	"stagerun/patterns"
	"stagerun/replay/input"
	"stagerun/stage"
)

const demoClipTicks = 4 * stage.TicksPerSecond

func init() { commands = append(commands, demoCommand) }

func demoCommand() *cobra.Command {
	var folder string
	cmd := &cobra.Command{
		Use:   "demo",
		Short: "Run, record, verify and show the bundled showcase",
		Long: `Run the bundled showcase from stored inputs, record it, verify the recording and show it in a window.
With no display it draws a GIF. It writes stagerun-demo.replay, and stagerun-demo.gif if it draws.`,
		Example: "  stagerun demo",
		Args:    takes(),
		RunE:    func(*cobra.Command, []string) error { return demo(filepath.Join(folder, "stagerun-demo")) },
	}
	cmd.Flags().StringVarP(&folder, "output", "o", ".", "write into the folder `DIR`")
	return cmd
}

func demo(stem string) error {
	text, err := patterns.Files.ReadFile(patterns.ShowcaseInputs)
	if err != nil {
		return err
	}
	h := headless{record: stem + ".replay"}
	if h.inputs, err = input.Parse(patterns.ShowcaseInputs, text); err != nil {
		return err
	}
	if err := os.MkdirAll(filepath.Dir(stem), 0o777); err != nil {
		return diag.CannotWrite(h.record, err)
	}
	if err := cmp.Or(guard.Writes(h.record), guard.Writes(stem+".gif")); err != nil {
		return exit{exitUsage, err}
	}
	s, err := stage.Load(patterns.Prefix + patterns.Showcase)
	if err != nil {
		return err
	}
	if err := h.run(s, patterns.Showcase); err != nil {
		return err
	}
	verdict := new(report.Verifier).Verify(h.record)
	if fmt.Fprintln(&stdout, verdict.Message); !verdict.OK {
		return exit{status: statusOf(verdict)}
	}

	unavailable := window.Available()
	if unavailable == nil {
		app, err := studioOfReplay(h.record, 0)
		if err != nil {
			return err
		}
		return openStudio(app, volumeFlag{}, h.record)
	}
	if err := drawBusiest(h.record, stem+".gif"); err != nil {
		return err
	}
	fmt.Fprintf(&stdout, "%s.gif: its busiest seconds\n%v\nTo watch it in a window: stagerun watch %s\n", diag.Plain(stem), unavailable, diag.Plain(h.record))
	return nil
}

func drawBusiest(replayPath, path string) error {
	replay, err := stage.OpenReplay(replayPath)
	if err != nil {
		return err
	}
	subject, err := picture.OfReplay(replay)
	if err != nil {
		return err
	}
	survey, err := subject.Survey(0, len(subject.Inputs))
	if err != nil {
		return err
	}
	clip := film.Clip{From: max(survey.Busiest-demoClipTicks, 0), To: survey.Busiest}
	return saveClip(subject, path, clip, picture.Style{Scale: 1, Panel: true})
}
