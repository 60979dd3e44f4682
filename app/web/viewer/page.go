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

// tone is the class that colors the status line.
type tone string

const (
	plainNews tone = ""
	goodNews  tone = "good"
	badNews   tone = "bad"
)

// page is the parts around the canvas. All text goes into it as text, never as markup.
type page struct {
	canvas, status js.Value
	// verdict is that of the replay's check, and note whatever else there is to say.
	verdict, note string
	tone          tone
	classes       string
}

func element(id string) js.Value { return browser.Document.Call("getElementById", id) }

func newPage() *page { return &page{canvas: element("screen"), status: element("status")} }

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

func (p *page) report(verdict string, t tone) {
	p.verdict, p.tone = verdict, t
	p.writeStatus()
}

func (p *page) say(note string) {
	p.note = note
	p.writeStatus()
}

func (p *page) writeStatus() {
	p.status.Set("textContent", strings.TrimSpace(sentence(p.verdict)+"\n"+sentence(p.note)))
	if p.status.Set("className", string(p.tone)); p.note != "" && p.tone == plainNews {
		p.status.Set("className", string(badNews))
	}
}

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
