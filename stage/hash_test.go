package stage_test

import (
	"math"
	"slices"
	"testing"

	"stagerun/stage"
)

// All that is in this file comes from the manual, and none of it from the engine.

func mix(state, value uint64) uint64 {
	z := (state+1)*0x9e3779b97f4a7c15 + value
	z = (z ^ z>>30) * 0xbf58476d1ce4e5b9
	z = (z ^ z>>27) * 0x94d049bb133111eb
	return z ^ z>>31
}

func pair(a, b uint32) uint64       { return uint64(a) + uint64(b)<<32 }
func floatPair(a, b float32) uint64 { return pair(math.Float32bits(a), math.Float32bits(b)) }

func positionHash(x, y float32) uint32 {
	h := math.Float32bits(x) * 0x9E3779B1
	h = ((h ^ h>>15) + math.Float32bits(y)) * 0x85EBCA77
	h = (h ^ h>>13) * 0xC2B2AE3D
	return h ^ h>>16
}

func TestTheManualSpecifiesTheHash(t *testing.T) {
	const speed, life, lifeField = float32(7.3), 35, 16
	run := start(t, load(t, map[string]string{"main.lua": `return function()
		for _ = 1, 5 do wait(3) bullet { life = 35 }:ring(60.5, 40, 7.3, 0, 4) end
		wait(99)
	end`}), stage.Options{})
	kind := mix(mix(mix(mix(0, 0), math.Float64bits(3)), lifeField), math.Float64bits(life))
	type bullet struct {
		x, y, headingX, headingY float32
		moves                    int
	}
	var (
		bullets []bullet
		parts   [3]uint64
		hash    uint64
		id      uint32
		playerX float32
	)
	for tick := range 70 {
		var changes uint64
		if tick%3 == 0 && tick > 0 && tick <= 15 {
			for _, heading := range [][2]float32{{1, 0}, {0, 1}, {-1, 0}, {0, -1}} {
				id++
				bullets = append(bullets, bullet{x: 60.5, y: 40, headingX: heading[0], headingY: heading[1]})
				changes += mix(mix(kind+pair(math.Float32bits(speed), id), floatPair(60.5, 40)), floatPair(heading[0], heading[1]))
			}
		}
		var positions uint32
		for i := range bullets {
			b := &bullets[i]
			b.x, b.y, b.moves = b.x+float32(b.headingX*speed), b.y+float32(b.headingY*speed), b.moves+1
			positions += positionHash(b.x, b.y)
		}
		bullets = slices.DeleteFunc(bullets, func(b bullet) bool { return b.moves == life || max(b.x, -b.x) > 256 || max(b.y, -b.y) > 288 })

		playerX -= 2
		parts[0] = mix(parts[0], 1+16)
		for _, value := range []uint64{floatPair(playerX, -176), 0, 0, pair(3, 3), 0} {
			parts[1] = mix(parts[1], value)
		}
		if positions != 0 || len(bullets) != 0 || changes != 0 {
			parts[2] = mix(parts[2], mix(pair(positions, uint32(len(bullets))), changes))
		}
		var sum uint64
		for number, part := range parts {
			if part != 0 {
				sum += mix(uint64(number), part)
			}
		}
		hash = mix(hash, sum)
		if err := run.Step(stage.Left | stage.Focus); err != nil || run.Result().Hash != stage.Hash(hash) {
			t.Fatalf("tick %d: %v, want %016x; %v", run.Tick(), run.Result().Hash, hash, err)
		}
	}
}
