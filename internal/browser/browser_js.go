package browser

import (
	"errors"
	"syscall/js"
	"time"
)

// Object is a JavaScript object to pass to a call. Package js takes no narrower type.
type Object = map[string]any

// Document is the page.
var Document = js.Global().Get("document")

// Func makes a function of one argument that lives as long as the page. It must not block.
func Func(work func(argument js.Value)) js.Func {
	return js.FuncOf(func(_ js.Value, arguments []js.Value) any {
		callbacks, turnBegan = callbacks+1, time.Now()
		work(arguments[0])
		callbacks--
		return nil
	})
}

// On listens to an event for as long as the page is open.
func On(target js.Value, event string, handle func(e js.Value)) {
	target.Call("addEventListener", event, Func(handle), Object{"passive": false})
}

// EveryFrame calls a function, with the time in milliseconds, before each picture of a page that is in sight.
func EveryFrame(frame func(now float64)) {
	var next js.Func
	next = Func(func(now js.Value) {
		frame(now.Float())
		js.Global().Call("requestAnimationFrame", next)
	})
	js.Global().Call("requestAnimationFrame", next)
}

// Try turns what a call throws into an error.
func Try(call func() js.Value) (result js.Value, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = errors.New("the browser refuses the call")
		}
	}()
	return call(), nil
}

// Await waits for a promise. It must not be called from a Func, as the browser stands still until that returns.
func Await(promise js.Value) (result js.Value, err error) {
	done := make(chan struct{})
	kept := Func(func(value js.Value) { result = value; close(done) })
	broken := Func(func(reason js.Value) { err = errors.New(reason.Call("toString").String()); close(done) })
	defer kept.Release()
	defer broken.Release()
	promise.Call("then", kept, broken)
	<-done
	return result, err
}

// ToArray copies bytes to a new Uint8Array.
func ToArray(data []byte) js.Value { return new(Bytes).Lend(data) }

// FromBuffer copies the bytes of an ArrayBuffer.
func FromBuffer(buffer js.Value) []byte {
	array := js.Global().Get("Uint8Array").New(buffer)
	data := make([]byte, array.Length())
	js.CopyBytesToGo(data, array)
	return data
}

// Bytes is memory on the browser's side that is used again and again.
type Bytes struct {
	array js.Value
	size  int
}

// Lend copies data to a Uint8Array that holds until the next call.
func (b *Bytes) Lend(data []byte) js.Value {
	if len(data) > b.size || b.size == 0 {
		b.size = max(len(data), 2*b.size)
		b.array = js.Global().Get("Uint8Array").New(b.size)
	}
	js.CopyBytesToJS(b.array, data)
	return b.array.Call("subarray", 0, len(data))
}
