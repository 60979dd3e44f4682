package report

import (
	"bufio"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"
	"text/tabwriter"

	"stagerun/internal/diag"
	"stagerun/stage"
)

// Info is what a replay holds, and what happens when it is played.
type Info struct {
	Replay string `json:"replay"`
	stage.ReplayInfo
	// DesyncTick is where the timeline stops being that of the recording, if it does.
	DesyncTick int `json:"desync_tick,omitempty"`
	timeline   timeline
}

// ReadInfo plays a replay for its timeline. With a script's error, the timeline ends there.
func ReadInfo(path string, r *stage.Replay) (*Info, error) {
	info := &Info{Replay: path, ReplayInfo: r.Info()}
	run, err := r.Start()
	if err != nil {
		return info, err
	}
	run.KeepCalls()
	run.OnMark, info.timeline.callsOf = info.timeline.add, run.Calls
	for _, keys := range r.Inputs() {
		if err := run.Step(keys); err != nil {
			return info, err
		}
		if info.DesyncTick == 0 && !r.Matches(run) {
			info.DesyncTick = run.Tick()
		}
	}
	return info, nil
}

// Write shows the info to people.
func (info *Info) Write(w io.Writer) {
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	row := func(name, value string) { fmt.Fprintf(table, "%s\t%s\n", name, diag.Plain(value)) }
	row("title", info.Title)
	row("files", strings.Join(info.Files, ", "))
	row("recorded by", fmt.Sprintf("stagerun %s on %s, format %d, rules %d", info.Engine, info.Platform, info.Format, info.Rules))
	settings := settingsOf(info.ReplayInfo)
	groups := map[string][]string{}
	for _, name := range slices.Sorted(maps.Keys(settings)) {
		if group, key, grouped := strings.Cut(name, "."); grouped {
			groups[group] = append(groups[group], key+" "+settings[name])
		} else if settings[name] != "" {
			row(name, settings[name])
		}
	}
	for _, group := range slices.Sorted(maps.Keys(groups)) {
		row(diag.Plain(group), strings.Join(groups[group], ", "))
	}
	row("length", fmt.Sprintf("%s (%s)", diag.Count(info.Ticks, "tick"), diag.Clock(info.Ticks)))
	if end := info.End; end != nil {
		row("result", Outcome(end.Outcome, info.Ticks)+"; "+tally(end.Hits, end.Grazes, end.Score))
		for line := range strings.Lines(end.Error) {
			row("", strings.TrimSuffix(line, "\n"))
		}
	}
	if info.Repaired != nil {
		row("repaired", "from "+diag.Moment(info.Repaired.Tick)+" on, the inputs are partly those of a search")
	}
	if info.DesyncTick > 0 {
		row("desync", "from "+diag.Moment(info.DesyncTick)+" on, the timeline is that of a new run")
	}
	table.Flush()

	out := bufio.NewWriter(w)
	fmt.Fprintf(out, "\n%7s %9s\n", "tick", "time")
	for _, entry := range info.timeline.entries {
		fmt.Fprintf(out, "%7d %9s  %s\n", entry.Tick, diag.Clock(entry.Tick), entry.describe())
	}
	out.Flush()
}

// WriteJSON writes one object on one line. The timeline goes out an entry at a time, as it can have millions.
func (info *Info) WriteJSON(w io.Writer) error {
	head, err := marshal(info)
	if err != nil {
		return err
	}
	out, separator := bufio.NewWriter(w), ""
	fmt.Fprintf(out, `%s,"timeline":[`, head[:len(head)-1])
	for _, entry := range info.timeline.entries {
		text, err := marshal(entry)
		if err != nil {
			return err
		}
		fmt.Fprintf(out, "%s%s", separator, text)
		separator = ","
	}
	fmt.Fprintln(out, "]}")
	return out.Flush()
}

func settingsOf(info stage.ReplayInfo) map[string]string {
	s := info.Settings
	settings := map[string]string{
		"seed": fmt.Sprint(s.Seed), "difficulty": s.Difficulty, "from": s.From, "set": strings.Join(s.Set, " "), "invincible": "",
	}
	if s.Invincible {
		settings["invincible"] = "true"
	}
	settings["idle"] = describeIdle(info)
	for name, value := range s.Stage {
		settings[name] = fmt.Sprint(value)
	}
	for key, count := range playerCounts(s) {
		settings["player."+key] = fmt.Sprint(count)
	}
	settings["clock"], settings["entrance"], settings["health"] = "", "", ""
	if s.Health > 0 {
		settings["health"] = fmt.Sprintf("%.14g%%", 100*s.Health)
	}
	if s.Practice.Clock > 0 {
		settings["clock"] = "starts at " + diag.Moment(s.Practice.Clock)
	}
	if s.Practice.Entrance {
		settings["entrance"] = "played beforehand"
	}
	return settings
}

func describeIdle(info stage.ReplayInfo) string {
	var stretches []string
	for _, s := range info.Settings.Idle.Before(info.Ticks) {
		stretches = append(stretches, fmt.Sprintf("from tick %d to %d", s.From, s.Until))
	}
	if stretches == nil {
		return ""
	}
	return "invincible while nobody played, " + strings.Join(stretches, ", ")
}

// playerCounts gives the power, lives and bombs that replaced the stage's.
func playerCounts(s stage.RecordedSettings) map[string]int {
	counts := map[string]int{}
	for key, count := range map[string]*int{"power": s.Power, "lives": s.Lives, "bombs": s.Bombs} {
		if count != nil {
			counts[key] = *count
		}
	}
	return counts
}

// RunFlags gives the flags with which run plays a replay's inputs, quoted for a POSIX shell.
// It tries them, and says so if they do not give the recorded hashes.
func RunFlags(r *stage.Replay) string {
	quoted := func(text string) string { return "'" + strings.ReplaceAll(diag.Plain(text), "'", `'\''`) + "'" }
	s := r.Info().Settings
	flags := fmt.Sprintf("--ticks %d --seed %d --difficulty %s", len(r.Inputs()), s.Seed, quoted(s.Difficulty))
	if s.From != "" {
		flags += " --from " + quoted(s.From)
		// Without the flag, practice may start at full power.
		if s.Power == nil {
			s.Power = new(int(s.Stage["player.power"]))
		}
	}
	counts := playerCounts(s)
	for _, key := range slices.Sorted(maps.Keys(counts)) {
		flags += fmt.Sprintf(" --%s %d", key, counts[key])
	}
	if s.Health > 0 {
		flags += fmt.Sprint(" --health ", s.Health)
	}
	for _, assignment := range s.Set {
		flags += " --set " + quoted(assignment)
	}
	options := stage.Options{
		Seed: &s.Seed, Difficulty: s.Difficulty, From: s.From, Set: s.Set, Invincible: s.Invincible, Power: s.Power, Lives: s.Lives, Bombs: s.Bombs,
		Health: s.Health,
	}
	if options.Invincible = s.Invincible || r.Info().Spared() && !reproduces(r, options); options.Invincible {
		flags += " --invincible"
	}
	if !reproduces(r, options) {
		return "no flags give the recorded hashes; the nearest are: " + flags
	}
	return "run with: " + flags
}

// reproduces reports whether a new run of a replay's files and inputs has its hashes.
func reproduces(r *stage.Replay, options stage.Options) bool {
	s, err := r.Stage()
	if err != nil {
		return false
	}
	run, err := s.Start(options)
	for i := 0; err == nil && i < len(r.Inputs()) && r.Matches(run); i++ {
		err = run.Step(r.Inputs()[i])
	}
	return err == nil && run.Tick() == len(r.Inputs()) && r.Matches(run)
}
