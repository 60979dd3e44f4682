package browser

import (
	"sync"
	"syscall/js"
	"time"
)

// Go keeps the page's one thread for as long as the browser last had it, within these bounds. So slow frames cannot starve the work.
const shortestTurn, longestTurn = 6 * time.Millisecond, 100 * time.Millisecond

var (
	// turnBegan is when the browser last called Go, and turnEnded when a goroutine last yielded.
	turnBegan, turnEnded time.Time
	turn                 = shortestTurn
	// callbacks counts the browser's calls that have not returned.
	callbacks int
	woken     = make(chan struct{})
)

// A Go timer would not do: while one goroutine works, the timer of another runs out, and the browser never gets its turn.
var alarm = sync.OnceValue(func() js.Value {
	channel := js.Global().Get("MessageChannel").New()
	channel.Get("port1").Set("onmessage", Func(func(js.Value) { woken <- struct{}{} }))
	return channel.Get("port2")
})

// Yield marks a place in long work where a page may draw a frame. The caller must hold no lock that a frame takes.
// It does nothing inside a Func, which must not block.
func Yield() {
	if callbacks == 0 && time.Since(turnBegan) > turn {
		alarm().Call("postMessage", 0)
		turnEnded = time.Now()
		<-woken
		turn = min(max(time.Since(turnEnded), shortestTurn), longestTurn)
	}
}
