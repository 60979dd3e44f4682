// Command release builds the parts of a release that are not Go packages.
//
//	release viewer FOLDER            the program that runs in an exported page, with all that it needs
//	release notices OS ARCH TAGS     prints the license notices of what the stagerun command links in that build
package main

import (
	"bytes"
	"fmt"
	"os"
	"os/exec"
	"strings"
)

func main() {
	var err error
	switch args := os.Args[1:]; {
	case len(args) == 2 && args[0] == "viewer":
		err = buildViewer(args[1])
	case len(args) == 4 && args[0] == "notices":
		var text []byte
		cgo := "0"
		if strings.Contains(args[3], "window") {
			cgo = "1"
		}
		if text, err = notices("stagerun/cmd/stagerun", args[3], "GOOS="+args[1], "GOARCH="+args[2], "CGO_ENABLED="+cgo); err == nil {
			_, err = os.Stdout.Write(text)
		}
	default:
		err = fmt.Errorf("usage: release viewer FOLDER, or release notices OS ARCH TAGS")
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

// runGo gives the output of the go command.
func runGo(env []string, args ...string) (string, error) {
	command := exec.Command("go", args...)
	command.Env, command.Stderr = append(os.Environ(), env...), os.Stderr
	output, err := command.Output()
	return string(bytes.TrimSpace(output)), err
}
