package report

import (
	"encoding/xml"
	"fmt"
	"strings"
	"time"
)

type junitSuites struct {
	XMLName xml.Name   `xml:"testsuites"`
	Time    string     `xml:"time,attr"`
	Suite   junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Time     string      `xml:"time,attr"`
	Cases    []junitCase `xml:"testcase"`
	Summary  string      `xml:"system-out"`
}

type junitCase struct {
	Name  string `xml:"name,attr"`
	Class string `xml:"classname,attr"`
	// File and Line are those of the cause.
	File    string        `xml:"file,attr,omitempty"`
	Line    int           `xml:"line,attr,omitempty"`
	Time    string        `xml:"time,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
	Output  string        `xml:"system-out,omitempty"`
}

type junitProblem struct {
	Type    Status `xml:"type,attr"`
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// JUnit is a test case for each verdict: a desync is a failure, and a bad file an error.
func JUnit(verdicts []Verdict) ([]byte, error) {
	suite := junitSuite{Name: "stagerun verify", Tests: len(verdicts), Summary: Summary(verdicts)}
	var took time.Duration
	for _, v := range verdicts {
		headline, _, _ := strings.Cut(v.Message, "\n")
		if len(v.Cause) > 0 {
			headline += "; cause: " + places(v.Cause)
		}
		if r := v.Repair; r != nil && r.Obstacle != nil {
			headline += "; not repaired: " + r.Obstacle.Reason
		} else if u := v.Update; u != nil && len(u.Objections) > 0 {
			headline += "; not updated: " + strings.Join(u.Objections, "; ")
		}
		took += v.took
		c, problem := junitCase{Name: v.Replay, Class: "replay", Time: seconds(v.took)}, &junitProblem{Type: v.Status, Message: headline, Text: v.Message}
		switch {
		case v.Status == Desynced:
			c.Failure = problem
			suite.Failures++
		case !v.OK:
			c.Error = problem
			suite.Errors++
		case v.Status == Updated || v.Status == Repaired:
			c.Output = v.Message
		}
		if len(v.Cause) > 0 {
			c.File, c.Line = v.Cause[0].Path, v.Cause[0].Line
		}
		suite.Cases = append(suite.Cases, c)
	}
	suite.Time = seconds(took)
	body, err := xml.MarshalIndent(junitSuites{Time: suite.Time, Suite: suite}, "", "  ")
	return []byte(xml.Header + string(body) + "\n"), err
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.3f", d.Seconds()) }
