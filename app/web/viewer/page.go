//go:build js

package main

import (
	"strings"
	"syscall/js"
	"unicode"

	"stagerun/app/studio"
	"stagerun/internal/browser"
	"stagerun/internal/diag"
)

// tone is the class that colors the verdict.
type tone string

const (
	plainNews tone = ""
	goodNews  tone = "good"
	badNews   tone = "bad"
)

// page is the parts around the canvas. All text goes into it as text, never as markup.
type page struct {
	canvas  js.Value
	classes string
}

func element(id string) js.Value { return browser.Document.Call("getElementById", id) }

func newPage() *page { return &page{canvas: element("screen")} }

func sentence(text string) string {
	letters := []rune(diag.PlainLines(strings.TrimSpace(text)))
	if first, _, _ := strings.Cut(text, " "); len(letters) > 0 && !strings.ContainsAny(first, ".:") {
		letters[0] = unicode.ToUpper(letters[0])
	}
	return string(letters)
}

// fail covers the page with why it cannot go on.
func (p *page) fail(err error) {
	browser.Document.Get("body").Set("className", "failed")
	element("message").Set("textContent", sentence(err.Error()))
}

// report shows how the replay's check stands.
func (p *page) report(verdict string, t tone) {
	element("verdict").Set("textContent", sentence(verdict))
	element("verdict").Set("className", string(t))
}

// say shows whatever else has gone wrong.
func (p *page) say(note string) { element("note").Set("textContent", sentence(note)) }

// Write takes the studio's log, of which the last entry is shown.
func (p *page) Write(entry []byte) (int, error) {
	p.say(string(entry))
	return len(entry), nil
}

// show has the buttons follow the studio.
func (p *page) show(state studio.State) {
	classes := string(state.Activity)
	for i, holds := range []bool{state.Paused, state.Ended, state.Focused, state.CanLeave, state.HasReplay} {
		if holds {
			classes += []string{" paused", " ended", " focused", " can-leave", " has-replay"}[i]
		}
	}
	if classes == p.classes {
		return
	}
	p.classes = classes
	browser.Document.Get("body").Set("className", classes)
	element("focus").Call("setAttribute", "aria-pressed", state.Focused)
	element("pause").Set("textContent", map[bool]string{false: "Pause", true: "Play"}[state.Paused])
}
