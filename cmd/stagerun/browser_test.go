//go:build viewer && linux

package main

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/chromedp/cdproto/browser"
	"github.com/chromedp/cdproto/cdp"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/page"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"

	"stagerun/internal/testenv"
	"stagerun/stage"
)

var pictures = flag.String("pictures", "", "a folder for screenshots of the pages")

// tab is a headless Chromium, in a folder of its own.
type tab struct {
	testing.TB
	ctx    context.Context
	folder string

	lock sync.Mutex
	// faults is each request for anything but the page, and each exception.
	faults []string
}

func newTab(t testing.TB, flags ...chromedp.ExecAllocatorOption) *tab {
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(testenv.Program(t, "chromium")), chromedp.WindowSize(1280, 800),
		chromedp.Flag("disable-component-update", true), chromedp.Flag("disable-quic", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0),
		chromedp.Flag("host-resolver-rules", "MAP * ~NOTFOUND"), chromedp.Flag("enable-unsafe-swiftshader", true), chromedp.Flag("mute-audio", true))
	b := &tab{TB: t, folder: t.TempDir()}
	allocator, stop := chromedp.NewExecAllocator(context.Background(), append(options, flags...)...)
	ctx, closeTab := chromedp.NewContext(allocator)
	b.ctx = ctx
	t.Cleanup(func() {
		closeTab()
		stop()
		if b.lock.Lock(); len(b.faults) > 0 {
			t.Errorf("the page did this: %q", b.faults)
		}
		b.lock.Unlock()
	})
	b.must(chromedp.Listen(ctx, b.note))
	_, err := chromedp.CallBrowser(ctx, browser.SetDownloadBehavior, browser.SetDownloadBehaviorParams{Behavior: "allow", DownloadPath: b.folder})
	b.must(err)
	return b
}

func (b *tab) note(event any) {
	b.lock.Lock()
	defer b.lock.Unlock()
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		if !strings.HasPrefix(e.Request.URL, "file://"+b.folder) && !strings.HasPrefix(e.Request.URL, "data:,") {
			b.faults = append(b.faults, "asked for "+e.Request.URL)
		}
	case *runtime.EventExceptionThrown:
		b.faults = append(b.faults, e.ExceptionDetails.Text+" "+e.ExceptionDetails.Exception.Description)
	case *runtime.EventConsoleAPICalled:
		b.faults = append(b.faults, "logged "+string(e.Args[0].Value))
	}
}

func (b *tab) must(err error) {
	b.Helper()
	if err != nil {
		b.Fatal(err)
	}
}

func send[P, R any](b *tab, command cdp.Command[P, R], params P) {
	b.Helper()
	_, err := chromedp.Call(b.ctx, command, params)
	b.must(err)
}

func valueOf[T any](b *tab, expression string) T {
	b.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[T](expression, chromedp.EvalAwaitPromise))
	b.must(err)
	return value
}

func (b *tab) path(name string) string { return filepath.Join(b.folder, name) }

func (b *tab) write(name, text string) { b.must(os.WriteFile(b.path(name), []byte(text), 0o666)) }

// run runs a command in the tab's folder.
func (b *tab) run(line string) string {
	b.Helper()
	words := strings.Fields(line)
	command := exec.Command(words[0], words[1:]...)
	command.Dir = b.folder
	output, err := command.CombinedOutput()
	if err != nil {
		b.Fatalf("%s: %v\n%s", line, err, output)
	}
	return string(output)
}

// inject runs a script before those of each page.
func (b *tab) inject(script string) {
	send(b, page.AddScriptToEvaluateOnNewDocument, page.AddScriptToEvaluateOnNewDocumentParams{Source: script})
}

func (b *tab) open(name string) {
	b.must(chromedp.Do(b.ctx, chromedp.Navigate("file://"+b.path(name))))
}

func (b *tab) words() string {
	return valueOf[string](b, `[document.title, document.body.className, document.body.innerText].join("\n")`)
}

func (b *tab) await(what string, holds func() bool) {
	b.Helper()
	for deadline := time.Now().Add(90 * time.Second); !holds(); time.Sleep(30 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.Fatalf("waited in vain for %s; the page says %q", what, b.words())
		}
	}
}

// awaitWords looks in the title, the body's classes and the text that is in sight.
func (b *tab) awaitWords(part string) {
	b.Helper()
	b.await(part, func() bool { return strings.Contains(b.words(), part) })
}

func (b *tab) passFrames(count int) {
	valueOf[int](b, fmt.Sprintf(`(async () => { for (let i = 0; i < %d; i++) await new Promise(requestAnimationFrame); return 0 })()`, count))
}

// key takes the browser's name for a place on the keyboard, and for what the key types.
func (b *tab) key(kind input.DispatchKeyEventType, code, typed string) {
	send(b, input.DispatchKeyEvent, input.DispatchKeyEventParams{Type: kind, Code: code, Key: typed})
}

func (b *tab) tap(code, typed string) {
	b.key("keyDown", code, typed)
	b.key("keyUp", code, typed)
}

func (b *tab) placeOf(selector string) (x, y float64) {
	b.Helper()
	box := valueOf[[3]float64](b, fmt.Sprintf(`(r => [r.x + r.width / 2, r.y + r.height / 2, r.width])(document.querySelector(%q).getBoundingClientRect())`, selector))
	if box[2] == 0 {
		b.Fatalf("%s is not in sight; the page says %q", selector, b.words())
	}
	return box[0], box[1]
}

func (b *tab) click(selector string) {
	b.Helper()
	b.must(chromedp.Do(b.ctx, chromedp.MouseClickXY(b.placeOf(selector))))
}

// touch takes the x and y of each finger that is down.
func (b *tab) touch(kind input.DispatchTouchEventType, places ...float64) {
	points := []*input.TouchPoint{}
	for i := 0; i < len(places); i += 2 {
		points = append(points, &input.TouchPoint{X: places[i], Y: places[i+1], ID: new(float64(i))})
	}
	send(b, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: points})
}

func (b *tab) touchButton(selector string) {
	b.Helper()
	x, y := b.placeOf(selector)
	b.touch("touchStart", x, y)
	b.touch("touchEnd")
}

func (b *tab) drop(path string) {
	for _, kind := range []input.DispatchDragEventType{"dragEnter", "dragOver", "drop"} {
		data := &input.DragData{Items: []*input.DragDataItem{}, Files: []string{path}, DragOperationsMask: 1}
		send(b, input.DispatchDragEvent, input.DispatchDragEventParams{Type: kind, X: 100, Y: 100, Data: data})
	}
}

// downloaded waits for the one replay with some start to its name, which the native command must verify.
func (b *tab) downloaded(prefix string) *stage.Replay {
	b.Helper()
	var files []string
	b.await("the download", func() bool {
		files, _ = filepath.Glob(b.path(prefix + "*.replay"))
		return len(files) == 1
	})
	b.run("stagerun verify " + filepath.Base(files[0]))
	replay, err := stage.OpenReplay(files[0])
	b.must(err)
	return replay
}

func (b *tab) screenshot(name string) []byte {
	picture, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
	if b.must(err); *pictures != "" {
		b.must(os.WriteFile(filepath.Join(*pictures, name+".png"), picture, 0o666))
	}
	return picture
}
