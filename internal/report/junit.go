package report

import (
	"encoding/xml"
	"strings"
)

type junitSuites struct {
	XMLName xml.Name   `xml:"testsuites"`
	Suite   junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Cases    []junitCase `xml:"testcase"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Failure *junitProblem `xml:"failure"`
	Error   *junitProblem `xml:"error"`
}

type junitProblem struct {
	Type    Status `xml:"type,attr"`
	Message string `xml:"message,attr"`
	Text    string `xml:",chardata"`
}

// JUnit is a test case for each verdict: a desync is a failure, and a bad file an error.
func JUnit(verdicts []Verdict) ([]byte, error) {
	suite := junitSuite{Name: "stagerun verify", Tests: len(verdicts)}
	for _, v := range verdicts {
		headline, _, _ := strings.Cut(v.Message, "\n")
		c, problem := junitCase{Name: v.Replay, Class: "replay"}, &junitProblem{Type: v.Status, Message: headline, Text: v.Message}
		if v.Status == Desynced {
			c.Failure = problem
			suite.Failures++
		} else if !v.OK {
			c.Error = problem
			suite.Errors++
		}
		suite.Cases = append(suite.Cases, c)
	}
	body, err := xml.MarshalIndent(junitSuites{Suite: suite}, "", "  ")
	return []byte(xml.Header + string(body) + "\n"), err
}
