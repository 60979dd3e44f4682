//go:build js

package main

import (
	"fmt"
	"net/url"
	"strings"
	"syscall/js"

	"stagerun/internal/browser"
	"stagerun/timeline"
)

// largestDrop is above any replay, whose sources and 24 hours of ticks come to less.
const largestDrop = 200 << 20

func preventDefault(e js.Value) { e.Call("preventDefault") }

func (v *viewer) listen() {
	buttons := browser.Document.Call("querySelectorAll", "button")
	for i := range buttons.Length() {
		v.listenToButton(buttons.Index(i))
	}
	browser.On(element("save"), "click", func(js.Value) { v.save() })
	browser.On(element("open"), "click", func(js.Value) { element("file").Call("click") })
	browser.On(element("file"), "change", func(js.Value) {
		v.openFirst(element("file").Get("files"))
		element("file").Set("value", "")
	})
	browser.On(js.Global(), "dragover", preventDefault)
	browser.On(js.Global(), "drop", func(e js.Value) {
		preventDefault(e)
		v.openFirst(e.Get("dataTransfer").Get("files"))
	})
	browser.On(js.Global(), "hashchange", func(js.Value) { v.followAddress() })
}

func (v *viewer) listenToButton(button js.Value) {
	// A button that took the keyboard would be pressed again by the Space that is meant to pause.
	browser.On(button, "mousedown", func(e js.Value) {
		preventDefault(e)
		js.Global().Call("focus")
	})
	action := button.Get("dataset").Get("action")
	if !action.Truthy() {
		return
	}
	// While one finger steers, another makes no clicks. A click with no pointer is the keyboard's.
	browser.On(button, "pointerdown", func(js.Value) { v.launcher.Do(action.String()) })
	// The action may put another button under the finger, which would get the tap's click.
	browser.On(button, "touchend", preventDefault)
	browser.On(button, "click", func(e js.Value) {
		if e.Get("detail").Int() == 0 {
			v.launcher.Do(action.String())
		}
	})
}

// followAddress goes to the time that the address names, as in #t=1:30.
func (v *viewer) followAddress() {
	values, _ := url.ParseQuery(strings.TrimPrefix(js.Global().Get("location").Get("hash").String(), "#"))
	if !values.Has("t") {
		return
	}
	if tick, err := timeline.ParseTime(values.Get("t")); err != nil {
		v.page.say("the time in the address is not understood: " + err.Error())
	} else {
		v.launcher.PauseAt(tick)
	}
}

func (v *viewer) openFirst(files js.Value) {
	if files.Length() == 0 {
		return
	}
	file := files.Index(0)
	name := file.Get("name").String()
	if file.Get("size").Float() > largestDrop {
		v.page.say(name + ": it is too large to be a replay")
		return
	}
	go func() {
		data, err := browser.Await(file.Call("arrayBuffer"))
		if err != nil {
			err = fmt.Errorf("%s: it cannot be read", name)
		} else {
			err = v.open(browser.FromBuffer(data), name)
		}
		if err != nil {
			v.page.say(err.Error())
		}
	}()
}

func (v *viewer) save() {
	replay, err := v.launcher.LastReplay()
	if err != nil {
		v.page.say(err.Error())
		return
	}
	blob := js.Global().Get("Blob").New(js.Global().Get("Array").Call("of", browser.ToArray(replay.Data)), browser.Object{"type": "application/octet-stream"})
	link := browser.Document.Call("createElement", "a")
	link.Set("href", js.Global().Get("URL").Call("createObjectURL", blob))
	link.Set("download", replay.Name)
	link.Call("click")
}
