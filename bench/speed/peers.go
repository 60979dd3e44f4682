package main

import (
	"fmt"
	"log"
	"math"
	"strconv"
	"sync"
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
			c := contest{work, work, "ffi_soa.lua", work, bullets, 1e8, 1e9, 3}
			if bullets == 10_000 || bullets == 100_000 {
				c.target = 4
			}
			list = append(list, c)
		}
	}
	for _, bullets := range []int{300, 2000, 10_000, 100_000} {
		list = append(list, contest{"mixed kinds", "mixed", "mixed.lua", "mixed", bullets, 2e7, 1e8, 3})
	}
	return append(list,
		contest{"re-aiming, as steps", "steps", "tables.lua", "coro", 10_000, 1e7, 3e8, 5},
		contest{"re-aiming, a task each", "tasks", "tables.lua", "coro", 10_000, 1e7, 5e7, 4},
		contest{"a task each, every tick", "each_tick", "tables.lua", "func", 2000, 1e7, 3e7, 2},
		contest{"a task each, every tick", "each_tick", "tables.lua", "func", 10_000, 5e6, 3e7, 2},
		contest{"a closure each, every tick", "closures", "tables.lua", "func", 2000, 1e7, 3e7, 2},
		contest{"a closure each, every tick", "closures", "tables.lua", "func", 10_000, 5e6, 3e7, 2},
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

// measurement is what one contest found. Times are in ns of CPU for each bullet.
type measurement struct {
	contest
	rate                       int
	alive, peerAlive, peerRate float64
	ns, portableNS, peerNS     float64
}

// peerCommand is equal for contests that give the peer the same work.
func (c *contest) peerCommand() string { return fmt.Sprint(c.peer, " ", c.peerWork, " ", c.bullets) }

func (c *contest) measure() measurement {
	m := measurement{contest: *c, rate: rateFor(c.work, c.bullets), peerNS: math.Inf(1)}
	ticks, peerTicks := warmUpTicks+int(c.ourBudget)/c.bullets, max(int(c.peerBudget)/c.bullets, 300)
	warm, whole := ours(baselineRun, c.work, m.rate, warmUpTicks).result(), result{}
	runOurs := func(ticks int, env ...string) float64 {
		p := execute(env, *stagerun, words(baselineRun, c.work, m.rate, ticks)...)
		whole = p.result()
		return p.cpu * 1e9 / whole.BulletTicks
	}
	m.portableNS = runOurs(warmUpTicks+(ticks-warmUpTicks)/3, "GODEBUG=cpu.avx2=off")
	m.alive = (whole.BulletTicks - warm.BulletTicks) / (whole.Ticks - warm.Ticks)
	// The mixed peer fires at our rate. The others top the field up to our count.
	size := int(m.alive)
	if c.work == "mixed" {
		size = m.rate
	}
	runPeer := func(ticks int) process {
		return execute(nil, "luajit", "baseline/"+c.peer, c.peerWork, strconv.Itoa(size), strconv.Itoa(ticks), strconv.Itoa(warmUpTicks))
	}
	var peer process
	m.ns = medians(func() float64 {
		peer = runPeer(peerTicks)
		m.peerNS = min(m.peerNS, peer.number(`ns_per_bullet_tick=(\S+)`))
		return runOurs(ticks)
	})[0]

	const spawned = `total_spawned=(\S+)`
	m.peerAlive, m.peerRate = peer.number(`mean_alive=(\S+)`), (peer.number(spawned)-runPeer(1).number(spawned))/float64(peerTicks-1)
	if math.Abs(m.peerAlive/m.alive-1) > 0.05 || math.Abs(m.peerRate/float64(m.rate)-1) > 0.05 {
		log.Fatalf("%s: the work differs: %.0f and %.0f alive, %d and %.1f fired a tick", c.label, m.alive, m.peerAlive, m.rate, m.peerRate)
	}
	return m
}

func peers() {
	limits := sync.OnceValue(func() process { return goBenchmark("./sim/bullets", "MotionLoop", "-benchtime", "300ms") })
	// The peer's time varies several times over between runs, so each of its commands counts once, at its best.
	var measurements []measurement
	best := map[string]float64{}
	for _, c := range contests() {
		if *onlyWork != "" && c.work != *onlyWork {
			continue
		}
		m := c.measure()
		if earlier, found := best[c.peerCommand()]; !found || m.peerNS < earlier {
			best[c.peerCommand()] = m.peerNS
		}
		measurements = append(measurements, m)
	}
	table("A whole tick, in ns of CPU for each bullet",
		"Work", "Alive: ours / peer", "Fired a tick", "stagerun", "Peer", "Ratio", "Target", "Over the loop's limit", "Portable loop")
	for _, m := range measurements {
		overLimit, peerNS := "", best[m.peerCommand()]
		if turn := map[string]string{"straight": "0", "curved": "0.5"}[m.work]; turn != "" {
			overLimit = times(m.ns / limits().number(fmt.Sprintf(`turn=%s/bullets=%d\b.* (\S+) ns/bullet`, turn, m.bullets)))
		}
		row(m.label, fmt.Sprintf("%.0f / %.0f", m.alive, m.peerAlive), fmt.Sprintf("%d / %.1f", m.rate, m.peerRate), figure(m.ns), figure(peerNS),
			times(peerNS/m.ns), verdict(fmt.Sprintf("%gx", m.target), peerNS/m.ns >= m.target), overLimit, figure(m.portableNS))
	}
}
