// Package reference holds imported patterns to libbulletml, the reference library of BulletML.
package reference

import (
	"bytes"
	_ "embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"

	"stagerun/app/bulletml"
)

//go:embed driver/bulletml_trace.cpp
var driverSource string

// DebianFolders is the patterns of the packages rrootage-data, parsec47-data and libbulletml-dev.
var DebianFolders = []string{"/usr/share/games/rrootage", "/usr/share/games/parsec47", "/usr/share/doc/libbulletml-dev/doc/sample"}

// Setting is the args of an imported stage.
type Setting struct {
	Rank, Rand, EmitterSpeed float64
}

// Settings has two that are not round, as round ones cancel terms.
var Settings = []Setting{{0.5, 0.5, 0}, {0.73, 0.37, 0}, {1, 0.37, 1}}

func (s Setting) String() string { return fmt.Sprintf("%g,%g,%g", s.Rank, s.Rand, s.EmitterSpeed) }

// Args is the setting as assignments for --set.
func (s Setting) Args() []string {
	return []string{fmt.Sprintf("rank=%g", s.Rank), fmt.Sprintf("rand=%g", s.Rand), fmt.Sprintf("emitter_speed=%g", s.EmitterSpeed)}
}

// Driver is the path of a program that runs a file on libbulletml.
type Driver string

// BuildDriver needs g++ and libbulletml-dev.
func BuildDriver(folder string) (Driver, error) {
	path := filepath.Join(folder, "bulletml_trace")
	compile := exec.Command("g++", "-O2", "-ffp-contract=off", "-Wno-deprecated-declarations", "-x", "c++", "-", "-lbulletml", "-o", path)
	compile.Stdin = strings.NewReader(driverSource)
	_, err := output(compile)
	return Driver(path), err
}

// Run gives what the driver prints for a file.
func (d Driver) Run(file string, s Setting, ticks int, flags ...string) ([]byte, error) {
	return output(exec.Command(string(d), append(flags,
		"--ticks", strconv.Itoa(ticks), "--rank", fmt.Sprint(s.Rank), "--rand", fmt.Sprint(s.Rand),
		"--emitter-speed", fmt.Sprint(s.EmitterSpeed), file)...))
}

// Programs is both sides of the comparison.
type Programs struct {
	driver           Driver
	stagerun, folder string
}

// Build compiles the driver and the stagerun command into a scratch folder.
func Build(folder string) (*Programs, error) {
	driver, err := BuildDriver(folder)
	if err != nil {
		return nil, err
	}
	p := &Programs{driver, filepath.Join(folder, "stagerun"), folder}
	_, err = output(exec.Command("go", "build", "-o", p.stagerun, "stagerun/cmd/stagerun"))
	return p, err
}

// Compare imports a file, and runs it on both sides at each setting.
func (p *Programs) Compare(file string, settings []Setting) ([]Comparison, error) {
	folder, err := os.MkdirTemp(p.folder, "")
	if err != nil {
		return nil, err
	}
	defer os.RemoveAll(folder)
	if _, err := output(exec.Command(p.stagerun, "import", file, "-o", folder)); err != nil {
		return nil, err
	}
	comparisons := make([]Comparison, len(settings))
	for i, setting := range settings {
		theirs, err := p.driver.Run(file, setting, comparedTicks, "--every", strconv.Itoa(sampleEvery))
		if err != nil {
			return nil, err
		}
		ours, err := p.trace(folder, setting)
		if err != nil {
			return nil, err
		}
		if comparisons[i], err = compare(theirs, ours); err != nil {
			return nil, err
		}
	}
	return comparisons, nil
}

func (p *Programs) trace(folder string, setting Setting) ([]byte, error) {
	trace := filepath.Join(folder, "trace.csv")
	run := exec.Command(p.stagerun, "run", filepath.Join(folder, "stage.toml"), "--invincible",
		"--ticks", strconv.Itoa(comparedTicks), "--trace", trace, "--every", strconv.Itoa(sampleEvery))
	for _, assignment := range setting.Args() {
		run.Args = append(run.Args, "--set", assignment)
	}
	if _, err := output(run); err != nil {
		return nil, err
	}
	defer os.Remove(trace)
	return os.ReadFile(trace)
}

func output(cmd *exec.Cmd) ([]byte, error) {
	var stderr bytes.Buffer
	cmd.Stderr = &stderr
	out, err := cmd.Output()
	if err != nil {
		return nil, fmt.Errorf("%s: %w: %s", filepath.Base(cmd.Path), err, bytes.TrimSpace(stderr.Bytes()))
	}
	return out, nil
}

// Files lists the BulletML files under some folders.
func Files(folders []string) (files []string, _ error) {
	jobs, err := bulletml.Plan(folders, "")
	for _, job := range jobs {
		files = append(files, job.Source)
	}
	return files, err
}
