package main

import (
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/spf13/cobra"

	"stagerun/app/web"
	"stagerun/internal/diag"
	"stagerun/internal/safefile"
	"stagerun/stage"
)

type exporting struct {
	options stage.Options
	output  string
}

func init() { commands = append(commands, exportCommand) }

func exportCommand() *cobra.Command {
	var e exporting
	cmd := &cobra.Command{
		Use:   "export STAGE|REPLAY -o FILE.html",
		Short: "Write one web page that plays a stage or shows a replay",
		Long: `Write one web page that plays a stage or shows a replay. It works from the disk or from any static host, and makes no network request.

The page carries the stage's sources, sounds and music, and anyone who has it can read them. The command lists what it put in.
For a stage, the flags choose what the page's start screen begins with.`,
		Example: `  stagerun export stage.toml -o game.html
  stagerun export first.replay -o run.html`,
		Args: takes("STAGE or REPLAY"),
		RunE: func(cmd *cobra.Command, args []string) error { return e.run(cmd, args[0]) },
	}
	addStageFlags(cmd, &e.options)
	addInvincibleFlag(cmd, &e.options)
	addOutputFlag(cmd, &e.output, "output", "o", "write the page to `FILE`")
	cmd.Flags().Lookup("seed").Usage = "use the seed `N` in place of the stage's; random gives each game a new one"
	_ = cmd.MarkFlagRequired("output")
	return cmd
}

func (e *exporting) run(cmd *cobra.Command, name string) error {
	if extension := strings.ToLower(filepath.Ext(e.output)); extension != ".html" && extension != ".htm" {
		return usageError("-o: a page is an .html file")
	}
	read := e.readStage
	if strings.EqualFold(filepath.Ext(name), ".replay") {
		read = e.readReplay
	}
	bundle, s, err := read(cmd, name)
	if err != nil {
		return err
	}
	bundle.Title = s.Title()
	viewer, err := web.Viewer()
	if err != nil {
		return err
	}
	page, err := bundle.Page(viewer)
	if err != nil {
		return diag.Errorf(name, 0, "%v", err)
	}
	if err := safefile.WriteFile(e.output, page); err != nil {
		return diag.CannotWrite(e.output, err)
	}
	files := s.Sources()
	maps.Copy(files, bundle.Files)
	fmt.Fprintf(&stdout, "wrote %s (%.1f MB); anyone who has it can read these files:\n", diag.Plain(e.output), float64(len(page))/1e6)
	table := tabwriter.NewWriter(&stdout, 0, 0, 2, ' ', tabwriter.AlignRight)
	for _, file := range slices.Sorted(maps.Keys(files)) {
		fmt.Fprintf(table, "%s\t  %s\n", diag.Count(len(files[file]), "byte"), diag.Plain(file))
	}
	return table.Flush()
}

func (e *exporting) readStage(cmd *cobra.Command, name string) (*web.Bundle, *stage.Stage, error) {
	s, err := loadStage(cmd, name)
	if err != nil {
		return nil, nil, err
	}
	if _, err := s.Start(e.options); err != nil {
		return nil, nil, err
	}
	bundle := &web.Bundle{Manifest: web.Manifest{Entry: s.Entry(), Options: e.options}, Files: s.Sources()}
	if _, bundle.RandomSeed = randomSeed(cmd); bundle.RandomSeed {
		bundle.Options.Seed = nil
	}
	return bundle, s, bundle.AddMusic(s)
}

// readReplay goes on past damage and missing music, as watch does.
func (e *exporting) readReplay(cmd *cobra.Command, name string) (*web.Bundle, *stage.Stage, error) {
	replay, err := openReplayAlone(cmd, name, append(stageOnlyFlags, "from"))
	if err != nil {
		return nil, nil, err
	}
	s, err := replay.Stage()
	if err != nil {
		return nil, nil, err
	}
	bundle := &web.Bundle{Files: map[string][]byte{}}
	if bundle.Replay, err = os.ReadFile(name); err != nil {
		return nil, nil, diag.Errorf(name, 0, "%s", diag.Reason(err))
	}
	if err := bundle.AddMusic(s); err != nil {
		fmt.Fprintf(os.Stderr, "%s\nthe page is made without that music\n", diag.PlainLines(err.Error()))
	}
	return bundle, s, nil
}
