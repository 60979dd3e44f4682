//go:build viewer && linux

package main

import (
	"os"
	"slices"
	"testing"
)

// timeFrames notes when the first picture is drawn, and how long each frame's own code takes. The GPU's work is not in it.
const timeFrames = `window.frameTimes = []
const request = requestAnimationFrame, draw = WebGL2RenderingContext.prototype.drawArraysInstanced
window.requestAnimationFrame = (frame) => request((now) => {
  const began = performance.now()
  window.drew = false
  frame(now)
  if (drew) frameTimes.push(performance.now() - began)
})
WebGL2RenderingContext.prototype.drawArraysInstanced = function (...all) {
  window.drew = true
  window.firstPicture ??= performance.now()
  draw.apply(this, all)
}`

// BenchmarkPage opens the showcase's page, and plays a page with 2,000 bullets, at 1280 by 800.
func BenchmarkPage(bench *testing.B) {
	b := newTab(bench)
	b.inject(timeFrames)
	b.write("p.lua", `local dot = bullet { turn = 0.2, life = 200, shape = "rice" }
return function()
  while true do
    dot:ring(0, 0, random(0.4, 0.9), random(0, 360), 10)
    wait()
  end
end`)
	b.run("stagerun export showcase -o showcase.html")
	b.run("stagerun export p.lua -o crowd.html --invincible")
	info, err := os.Stat(b.path("showcase.html"))
	b.must(err)
	var first float64
	var times []float64
	for bench.Loop() {
		b.open("showcase.html")
		b.awaitWords("menu")
		first = max(first, valueOf[float64](b, "firstPicture"))
		b.open("crowd.html")
		b.awaitWords("menu")
		b.tap("Enter", "Enter")
		b.awaitWords("playing")
		b.key("keyDown", "KeyZ", "z")
		b.passFrames(240)
		valueOf[int](b, "frameTimes.length = 0")
		b.passFrames(300)
		times = append(times, valueOf[[]float64](b, "frameTimes")...)
	}
	sum := 0.0
	for _, time := range times {
		sum += time
	}
	slices.Sort(times)
	bench.ReportMetric(float64(info.Size())/1e6, "MB")
	bench.ReportMetric(first/1000, "first-picture-s")
	bench.ReportMetric(sum/float64(len(times)), "mean-ms")
	bench.ReportMetric(times[len(times)*99/100], "p99-ms")
	bench.ReportMetric(0, "ns/op")
}
