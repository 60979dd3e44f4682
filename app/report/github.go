package report

import (
	"fmt"
	"io"
	"path/filepath"
	"strings"

	"stagerun/internal/diag"
)

var (
	messageEscapes  = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	propertyEscapes = strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
)

// annotate writes one of the workflow commands of GitHub Actions.
func annotate(w io.Writer, level, file string, line int, title, message string) {
	properties := "title=" + propertyEscapes.Replace(title)
	if line > 0 {
		properties = fmt.Sprintf("line=%d,%s", line, properties)
	}
	if file != "" {
		properties = "file=" + propertyEscapes.Replace(diag.Plain(filepath.ToSlash(filepath.Clean(file)))) + "," + properties
	}
	fmt.Fprintf(w, "::%s %s::%s\n", level, properties, messageEscapes.Replace(diag.PlainLines(message)))
}

// Annotate marks each cause as an error, each edit that matters later as a warning, and each other failure on its replay.
func Annotate(w io.Writer, verdicts []Verdict) {
	var failed []Verdict
	for _, v := range verdicts {
		if !v.OK {
			failed = append(failed, v)
		}
	}
	for _, g := range ByCause(failed) {
		x := g.explanation()
		for _, e := range x.Cause[:min(len(x.Cause), mostEdits)] {
			annotate(w, "error", e.Path, e.Line, "This edit desyncs "+diag.Count(len(g), "replay"), g.Message())
		}
		for _, e := range x.Later[:min(len(x.Later), mostEdits)] {
			annotate(w, "warning", e.Path, e.Line, "This edit matters later", "It changes the run too, from "+diag.Moment(e.Tick)+".")
		}
	}
	for _, v := range failed {
		if len(v.Cause) == 0 {
			annotate(w, "error", v.Replay, 0, "This replay does not verify", v.Message)
		}
	}
}

// AnnotateError marks each problem that keeps a stage from loading.
func AnnotateError(w io.Writer, err error) {
	for _, problem := range diag.All(err) {
		annotate(w, "error", problem.Path, problem.Line, "The stage does not load", problem.Error())
	}
}
