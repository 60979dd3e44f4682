package main

import (
	"encoding/json"
	"fmt"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"

	"stagerun/internal/diag"
	"stagerun/internal/safefile"
)

// printJSON writes one object on one line.
func printJSON[T any](value T) error {
	return diag.CannotWrite("standard output", json.NewEncoder(os.Stdout).Encode(value))
}

// catchInterrupt turns the first Ctrl-C or request to terminate into a flag, so that files can be finished.
func catchInterrupt() *atomic.Bool {
	var caught atomic.Bool
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	go func() {
		<-signals
		caught.Store(true)
		signal.Stop(signals)
	}()
	return &caught
}

func writeFiles(folder string, files map[string][]byte, force bool) error {
	if err := safefile.WriteFolder(folder, files, force); err != nil {
		return err
	}
	fmt.Fprintf(os.Stderr, "wrote %s into %s\n", diag.Count(len(files), "file"), diag.Plain(folder))
	return nil
}
