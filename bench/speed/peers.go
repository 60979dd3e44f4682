package main

import (
	"fmt"
	"log"
	"math"
	"strconv"
)

const (
	warmUpTicks = 600
	baselineRun = "run stages/baseline.toml --invincible --json --set work=%s --set rate=%d --ticks %d"
)

type contest struct {
	label, work, peer, peerWork string
	bullets                     int
	// Each side runs for about this many bullet-ticks, and ours for longer as it is the faster.
	peerBudget, ourBudget float64
	target                float64
}

func contests() (list []contest) {
	for _, work := range []string{"straight", "curved"} {
		for _, bullets := range []int{2000, 10_000, 100_000, 1_000_000} {
			c := contest{work, work, "ffi_soa.lua", work, bullets, 1e8, 1e9, 2}
			if bullets == 10_000 {
				c.target = 3
			}
			list = append(list, c)
		}
	}
	return append(list,
		contest{"re-aiming, as steps", "steps", "tables.lua", "coro", 10_000, 1e7, 3e8, 5},
		contest{"re-aiming, a task each", "tasks", "tables.lua", "coro", 10_000, 1e7, 5e7, 1},
		contest{"steered by a formula", "formula", "tables.lua", "func", 2000, 1e7, 1e8, 3},
		contest{"steered by a formula", "formula", "tables.lua", "func", 10_000, 5e6, 1e8, 3})
}

// rateFor finds the bullets a tick that keep about so many alive.
func rateFor(work string, bullets int) int {
	const trialRate = 20
	early, late := ours(baselineRun, work, trialRate, warmUpTicks).result(), ours(baselineRun, work, trialRate, 5*warmUpTicks).result()
	life := (late.BulletTicks - early.BulletTicks) / (late.Spawned - early.Spawned)
	return int(math.Round(float64(bullets) / life))
}

func peers() {
	limits := goBenchmark("./sim", "MotionLoop", "-benchtime", "300ms")
	table("A whole tick, in ns of CPU for each bullet",
		"Work", "Alive: ours / peer", "Fired a tick", "stagerun", "Peer", "Ratio", "Target", "Over the loop's limit", "Portable loop")
	for _, c := range contests() {
		rate := rateFor(c.work, c.bullets)
		ticks, peerTicks := warmUpTicks+int(c.ourBudget)/c.bullets, max(int(c.peerBudget)/c.bullets, 300)
		warm, whole := ours(baselineRun, c.work, rate, warmUpTicks).result(), result{}
		runOurs := func(env ...string) float64 {
			p := execute(env, *stagerun, words(baselineRun, c.work, rate, ticks)...)
			whole = p.result()
			return p.cpu * 1e9 / whole.BulletTicks
		}
		portable := runOurs("GODEBUG=cpu.avx2=off")
		alive := (whole.BulletTicks - warm.BulletTicks) / (whole.Ticks - warm.Ticks)
		runPeer := func(ticks int) process {
			return execute(nil, "luajit", "baseline/"+c.peer, c.peerWork, strconv.Itoa(int(alive)), strconv.Itoa(ticks), strconv.Itoa(warmUpTicks))
		}
		var peer process
		ns := medians(func() float64 { return runOurs() }, func() float64 {
			peer = runPeer(peerTicks)
			return peer.number(`ns_per_bullet_tick=(\S+)`)
		})

		const spawned = `total_spawned=(\S+)`
		peerAlive, peerRate := peer.number(`mean_alive=(\S+)`), (peer.number(spawned)-runPeer(1).number(spawned))/float64(peerTicks-1)
		if math.Abs(peerAlive/alive-1) > 0.05 || math.Abs(peerRate/float64(rate)-1) > 0.05 {
			log.Fatalf("%s: the work differs: %.0f and %.0f alive, %d and %.1f fired a tick", c.label, alive, peerAlive, rate, peerRate)
		}
		overLimit := ""
		if turn := map[string]string{"straight": "0", "curved": "0.5"}[c.work]; turn != "" {
			overLimit = times(ns[0] / limits.number(fmt.Sprintf(`turn=%s/bullets=%d\b.* (\S+) ns/bullet`, turn, c.bullets)))
		}
		row(c.label, fmt.Sprintf("%.0f / %.0f", alive, peerAlive), fmt.Sprintf("%d / %.1f", rate, peerRate), figure(ns[0]), figure(ns[1]),
			times(ns[1]/ns[0]), verdict(fmt.Sprintf("%gx", c.target), ns[1]/ns[0] >= c.target), overLimit, figure(portable))
	}
}
