package main

import (
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"stagerun/app/audio"
	"stagerun/app/film"
	"stagerun/app/picture"
	"stagerun/app/render"
	"stagerun/collision"
	"stagerun/internal/diag"
	"stagerun/stage"
	"stagerun/timeline"
)

// stageClipTicks is how much of a stage is shown unless --to says.
const stageClipTicks = 10 * stage.TicksPerSecond

// stageOnlyFlags choose what a replay has settled.
var stageOnlyFlags = []string{"seed", "difficulty", "set", "power", "lives", "bombs", "health", "invincible", "inputs"}

type rendering struct {
	options         stage.Options
	style           picture.Style
	output, inputs  string
	overlays        []string
	tick, to        ticksFlag
	cells           int
	fieldOnly       bool
	hasTick, hasEnd bool
	against         string
	ghost           bool
}

func init() { commands = append(commands, renderCommand) }

func renderCommand() *cobra.Command {
	var r rendering
	cmd := &cobra.Command{
		Use:   "render REPLAY|STAGE [REPLAY] -o FILE",
		Short: "Draw a PNG, a contact sheet, a GIF or a video, or write the sound, with no display",
		Long: `Draw a PNG, a contact sheet, a GIF or a video, with no display. MP4 and WebM need ffmpeg.
A video has sound, and a WAV file is the sound alone.

A PNG shows --tick, or else the busiest one. A clip shows all of a replay, or ten seconds of a stage.
On a stage with no --inputs the player stands still and is invincible.`,
		Example: `  stagerun render first.replay --tick 12s -o still.png
  stagerun render first.replay --from 10s --to 14s -o clip.gif
  stagerun render spiral --sheet 6 --overlay hitboxes -o sheet.png
  stagerun render first.replay --against stage.toml --ghost -o change.gif`,
		Args: takesOneOrTwo("REPLAY or STAGE"),
		RunE: func(cmd *cobra.Command, args []string) error {
			r.hasTick, r.hasEnd = cmd.Flags().Changed("tick"), cmd.Flags().Changed("to")
			if err := r.checkFlags(); err != nil {
				return err
			}
			if len(args) == 2 || r.against != "" || r.ghost {
				return r.saveBoth(cmd, args)
			}
			subject, err := r.subject(cmd, args[0])
			if err != nil {
				return err
			}
			return r.save(subject)
		},
	}
	addStageFlags(cmd, &r.options)
	addInvincibleFlag(cmd, &r.options)
	addOutputFlag(cmd, &r.output, "output", "o", "write a .png, .gif, .mp4, .webm or .wav `FILE`")
	flags := cmd.Flags()
	flags.Lookup("from").Usage = "start a clip at this `time`, or at the event or phase with this name"
	flags.Var(&r.tick, "tick", "the tick that a PNG shows")
	flags.Var(&r.to, "to", "where a clip ends; after --from with a name, counted from there")
	flags.IntVar(&r.cells, "sheet", 0, "make the PNG a contact sheet of `N` ticks")
	flags.Float64Var(&r.style.Scale, "scale", 1, "multiply the size")
	flags.BoolVar(&r.fieldOnly, "no-panel", false, "draw only the field")
	flags.StringSliceVar(&r.overlays, "overlay", nil, "draw `NAMES` over the field: hitboxes, quadtree, counters")
	flags.StringVar(&r.inputs, "inputs", "", "on a stage, hold the keys that `FILE` lists")
	addOverlayTreeFlags(cmd, &r.style.Tree)
	addPairFlags(cmd, &r.against, &r.ghost)
	completeFrom(cmd, "overlay", "hitboxes", "quadtree", "counters")
	_ = cmd.MarkFlagRequired("output")
	return cmd
}

func (r *rendering) isStill() bool {
	return strings.EqualFold(filepath.Ext(r.output), string(film.PNG)) && r.cells == 0
}

func (r *rendering) checkFlags() (err error) {
	if _, err := film.FormatOf(r.output); errors.Is(err, film.ErrNoFFmpeg) {
		return err
	} else if err != nil {
		return exit{exitUsage, err}
	}
	r.style.Panel = !r.fieldOnly
	switch r.style.Overlays, err = render.ParseOverlays(r.overlays); {
	case err != nil:
		return exit{exitUsage, err}
	case r.style.Tree != (collision.Settings{}) && r.style.Overlays&render.Quadtree == 0:
		return usageError("--leaf-capacity and --smallest-cell go with --overlay quadtree")
	case r.hasTick && !r.isStill():
		return usageError("--tick is for a single PNG; a clip or a sheet takes --from and --to")
	case r.cells < 0 || r.cells > 0 && !strings.EqualFold(filepath.Ext(r.output), string(film.PNG)):
		return usageError("--sheet takes a count of 1 or more, and makes a PNG")
	case !(r.style.Scale > 0):
		return usageError("--scale must be above 0")
	}
	return nil
}

// openReplayAlone opens a replay in place of a stage. It refuses the flags that only a stage takes, and tells of any damage.
func openReplayAlone(cmd *cobra.Command, name string, refused []string) (*stage.Replay, error) {
	if i := slices.IndexFunc(refused, cmd.Flags().Changed); i >= 0 {
		return nil, usageError("--%s is for a stage; a replay has its own", refused[i])
	}
	replay, err := stage.OpenReplay(name)
	if err != nil {
		return nil, err
	}
	if replay.Damage() != nil {
		fmt.Fprintln(os.Stderr, replay.Damage())
	}
	return replay, guardFiles(cmd, append(replay.MusicPaths(), name)...)
}

func (r *rendering) subject(cmd *cobra.Command, name string) (*picture.Subject, error) {
	if strings.EqualFold(filepath.Ext(name), ".replay") {
		replay, err := openReplayAlone(cmd, name, stageOnlyFlags)
		if err != nil {
			return nil, err
		}
		return picture.OfReplay(replay)
	}
	s, err := loadStage(cmd, name)
	if err != nil {
		return nil, err
	}
	subject := &picture.Subject{Stage: s, Options: r.options}
	subject.Options.Invincible = r.options.Invincible || r.inputs == ""
	if _, err := timeline.ParseTime(r.options.From); err == nil {
		subject.Options.From = ""
	}
	subject.Inputs, err = readInputs(r.inputs)
	return subject, err
}

// start is the tick that --from names, and the tick from which --to and --tick count.
func (r *rendering) start(subject *picture.Subject) (from, origin int, err error) {
	name := r.options.From
	if from, err := timeline.ParseTime(name); err == nil || name == "" || subject.Replay == nil {
		return from, 0, nil
	}
	survey, err := subject.Survey(0, len(subject.Inputs))
	from, found := survey.Starts[strings.ToLower(name)]
	if err == nil && !found {
		err = usageError("--from: %q is no time, and no event or phase of the replay%s", name, diag.Suggest(name, slices.Collect(maps.Keys(survey.Starts))))
	}
	return from, from, err
}

func (r *rendering) save(subject *picture.Subject) error {
	from, origin, err := r.start(subject)
	if err != nil {
		return err
	}
	limit, tick := max(from+stageClipTicks, len(subject.Inputs)), origin+int(r.tick)
	switch {
	case r.hasTick:
		limit = tick
	case r.hasEnd:
		limit = origin + int(r.to)
	}
	if subject.Replay != nil {
		limit = min(limit, len(subject.Inputs))
	}
	survey, err := subject.Survey(from, limit)
	if err != nil {
		return err
	}

	clip := film.Clip{From: from, To: survey.End, Cells: r.cells}
	switch {
	case max(from, tick) > survey.End:
		return afterTheEnd(max(from, tick), survey.End)
	case r.isStill() && r.hasTick:
		clip.From = clip.To
	case r.isStill():
		clip.From, clip.To = survey.Busiest, survey.Busiest
	case r.cells > 0 && r.options.From == "":
		// Tick 0 is always empty.
		clip.From = clip.To / r.cells
	case r.cells == 0 && survey.Ended && !r.hasEnd:
		clip.To += stage.EndingTicks
	}
	if survey.Desync > 0 && survey.Desync <= clip.To {
		fmt.Fprintf(os.Stderr, "the replay desyncs at tick %d; from there the picture shows a new run\n", survey.Desync)
	}
	err = saveClip(subject, r.output, clip, r.style)
	if _, ok := errors.AsType[picture.ScaleError](err); ok {
		return exit{exitUsage, err}
	}
	return err
}

func saveClip(subject *picture.Subject, path string, clip film.Clip, style picture.Style) error {
	if format, _ := film.FormatOf(path); format.HasSound() {
		var err error
		if clip.Sound, err = soundOf(subject, clip); err != nil {
			return err
		}
	}
	bar := newProgress("drawing")
	defer bar.clear()
	return subject.Save(path, clip, style, func(tick int) { bar.update(tick-clip.From, clip.To-clip.From+1) })
}

// soundOf refuses a stage with a sound that cannot be played. A replay goes on without it, as its music may be elsewhere.
func soundOf(subject *picture.Subject, clip film.Clip) (func(io.Writer) error, error) {
	bank, err := audio.Load(subject.Stage)
	if err != nil && subject.Replay == nil {
		return nil, err
	} else if err != nil {
		fmt.Fprintln(os.Stderr, diag.PlainLines(err.Error()))
	}
	options := subject.Options
	options.Print = nil
	run, err := subject.Stage.Start(options)
	return func(w io.Writer) error { return audio.WriteWAV(w, bank, run, subject.Inputs, clip.From, clip.To) }, err
}
