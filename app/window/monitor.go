//go:build cgo && (window || darwin || windows)

package window

import (
	"image"
	"math"
	"runtime"

	"github.com/faiface/mainthread"
	"github.com/go-gl/glfw/v3.3/glfw"
)

// density is how many of the system's units make one of the units that Run takes. On macOS they are the same.
func density(scale, _ float32) float32 {
	if runtime.GOOS == "darwin" || scale <= 0 {
		return 1
	}
	return scale
}

func fitMonitor(size image.Point) image.Point {
	monitor := glfw.GetPrimaryMonitor()
	if monitor == nil {
		return size
	}
	_, _, width, height := monitor.GetWorkarea()
	shrink := 0.92 * min(float32(width)/float32(size.X), float32(height)/float32(size.Y)) / density(monitor.GetContentScale())
	if shrink > 0 && shrink < 1 {
		return image.Pt(int(float32(size.X)*shrink), int(float32(size.Y)*shrink))
	}
	return size
}

// noteSize keeps the size of an ordinary window, and passes over that of one that is minimized or fills the screen.
func (w *window) noteSize() {
	size := image.Pt(w.native.GetSize())
	switch {
	case w.fullScreen || size == w.noted || size.X == 0 || size.Y == 0:
	case size == w.opened:
		w.input.ChosenSize = image.Point{}
	case w.native.GetAttrib(glfw.Maximized) == glfw.False:
		scale := float64(density(w.native.GetContentScale()))
		w.input.ChosenSize = image.Pt(int(math.Round(float64(size.X)/scale)), int(math.Round(float64(size.Y)/scale)))
	}
	w.noted = size
}

// setFullScreen fills the monitor that shows most of the window.
func (w *window) setFullScreen(wanted bool) {
	if wanted == w.fullScreen {
		return
	}
	w.fullScreen = wanted
	mainthread.Call(func() {
		if !wanted {
			w.native.SetMonitor(nil, w.windowed.Min.X, w.windowed.Min.Y, w.windowed.Dx(), w.windowed.Dy(), 0)
			return
		}
		w.windowed = image.Rectangle{Max: image.Pt(w.native.GetSize())}.Add(image.Pt(w.native.GetPos()))
		monitors := glfw.GetMonitors()
		if len(monitors) == 0 {
			return
		}
		areas := make([]image.Rectangle, len(monitors))
		for i, monitor := range monitors {
			mode := monitor.GetVideoMode()
			areas[i] = image.Rect(0, 0, mode.Width, mode.Height).Add(image.Pt(monitor.GetPos()))
		}
		monitor := monitors[mostOverlapped(areas, w.windowed)]
		mode := monitor.GetVideoMode()
		w.native.SetMonitor(monitor, 0, 0, mode.Width, mode.Height, mode.RefreshRate)
	})
}

// mostOverlapped gives the first area if the window is in none.
func mostOverlapped(areas []image.Rectangle, window image.Rectangle) (best int) {
	most := 0
	for i, area := range areas {
		if shared := area.Intersect(window); shared.Dx()*shared.Dy() > most {
			best, most = i, shared.Dx()*shared.Dy()
		}
	}
	return best
}
