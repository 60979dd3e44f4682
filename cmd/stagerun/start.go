package main

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/inconshreveable/mousetrap"
	"github.com/spf13/cobra"

	"stagerun/app/catalog"
	"stagerun/app/studio"
	"stagerun/stage"
	"stagerun/timeline"
)

// cobra would otherwise refuse to run when Windows Explorer starts the program.
func init() { cobra.MousetrapHelpText = "" }

// commandLine turns a double click, or files dropped on the program, into the command that opens the start screen.
func commandLine(root *cobra.Command, args []string) []string {
	switch {
	case len(args) == 0 && wasDoubleClicked():
		return []string{"play"}
	case len(args) > 0 && namesFile(root, args[0]):
		return slices.Concat([]string{"play", "--menu"}, args)
	}
	return args
}

// namesFile is false for a command, and for a word that is more likely a mistyped one.
func namesFile(root *cobra.Command, word string) bool {
	root.InitDefaultHelpCmd()
	if _, _, unknown := root.Find([]string{word}); unknown == nil || strings.HasPrefix(word, "__") {
		return false
	}
	if catalog.LooksLikeFile(word) {
		return true
	}
	_, err := os.Stat(word)
	return err == nil && (len(root.SuggestionsFor(word)) == 0 || len(catalog.Identify([]string{word}).Stages) > 0)
}

func wasDoubleClicked() bool {
	switch runtime.GOOS {
	case "windows":
		return mousetrap.StartedByExplorer()
	case "darwin":
		// The Finder has Terminal run the program by its whole path, in the home folder.
		return filepath.IsAbs(os.Args[0]) && os.Getenv("TERM_PROGRAM") == "Apple_Terminal" && os.Getenv("PWD") == os.Getenv("HOME")
	}
	return os.Getenv("XDG_CURRENT_DESKTOP") != "" && os.Getenv("TERM") == ""
}

// keepConsoleOpen lets a message be read in the console of a double click, which Windows closes with the program.
func keepConsoleOpen() {
	if mousetrap.StartedByExplorer() {
		fmt.Fprintln(os.Stderr, "Press Enter to close this.")
		_, _ = fmt.Scanln()
	}
}

// openStartScreen has the files chosen, if there are any.
func openStartScreen(cmd *cobra.Command, files []string, options stage.Options, volume volumeFlag) error {
	for _, flag := range []string{"from", "health", "set", "loop", "tick", "inputs", "record", "leaf-capacity", "smallest-cell"} {
		if cmd.Flags().Changed(flag) {
			return usageError("--%s goes with stagerun play STAGE, and not with the start screen", flag)
		}
	}
	if _, err := timeline.ParseDifficulty(cmp.Or(options.Difficulty, "normal")); err != nil {
		return exit{exitUsage, err}
	}
	for _, file := range files {
		// A missing file was typed, so there is a terminal to say so in.
		if _, missing := os.Stat(file); missing != nil {
			if _, err := stage.Load(file); err != nil {
				return err
			}
		}
	}
	_, isRandom := randomSeed(cmd)
	launcher := newLauncher(options, isRandom)
	if len(files) == 0 {
		launcher.ShowStart()
	} else {
		launcher.Open(files)
	}
	return openWindow(launcher, volume)
}

// newLauncher gives the start screen the disk.
func newLauncher(options stage.Options, randomSeed bool) *studio.Launcher {
	options.Print = os.Stderr
	// With no such folder, the first game says so.
	recordings, _ := studio.RecordingsFolder()
	return studio.NewLauncher(studio.Menu{
		Options: options, NewSeed: catalog.NewSeed, RandomSeed: randomSeed, Recordings: recordings, CanQuit: true,
		Nearby: catalog.Stages, Replays: catalog.Replays, Identify: catalog.Identify,
		Play: func(chosen catalog.Stage, options stage.Options) (*studio.Studio, error) {
			return studio.Play(studio.Session{Stage: chosen.Name, Options: options, Player: true, Log: os.Stderr})
		},
		Watch: func(path string) (*studio.Studio, error) { return studioOfReplay(path, 0) },
	})
}
