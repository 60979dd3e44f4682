package main

import (
	"fmt"
	"os"
	"os/signal"
	"strings"
	"sync/atomic"
	"syscall"
	"time"

	"golang.org/x/term"

	"stagerun/internal/interrupt"
)

// windowGrace is how long an interrupted window has to close by itself.
const windowGrace = 700 * time.Millisecond

var interrupted, windowIsOpen atomic.Bool

// handleSignals makes Ctrl-C, or a request to terminate, end the process without waiting for the tick under way.
func handleSignals() {
	// A closed pipe then fails a write, and does not kill the process before its files are finished.
	signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)

	signals := make(chan os.Signal, 1)
	signal.Notify(signals, os.Interrupt, syscall.SIGTERM)
	// nohup ignores hangups, and Notify would undo that.
	if !signal.Ignored(syscall.SIGHUP) {
		signal.Notify(signals, syscall.SIGHUP)
	}
	go func() {
		<-signals
		interrupted.Store(true)
		if windowIsOpen.Load() {
			time.Sleep(windowGrace)
		}
		message := strings.Join(append([]string{"interrupted"}, interrupt.Stop()...), "\n  ")
		if term.IsTerminal(int(os.Stderr.Fd())) {
			// The line holds ^C, and perhaps a progress bar.
			message = "\n" + message
		}
		// Standard error may be a pipe that nobody reads.
		time.AfterFunc(100*time.Millisecond, func() { os.Exit(exitInterrupted) })
		fmt.Fprintln(os.Stderr, message)
		os.Exit(exitInterrupted)
	}()
}

// yieldToInterrupt never returns if an interrupt is ending the process, as what that cut short is no error to report.
func yieldToInterrupt() {
	if interrupted.Load() && !windowIsOpen.Load() {
		select {}
	}
	interrupt.Hold()()
}
