package main

import (
	"encoding/json"
	"os"
	"os/signal"
	"sync/atomic"
	"syscall"

	"stagerun/internal/diag"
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
