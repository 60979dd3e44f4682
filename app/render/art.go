package render

import (
	"image"

	"stagerun/sim"
)

// figure is anything that has tiles: a sim.Shape, or one of the effects that follow them.
type figure uint16

const (
	ball        = figure(sim.Ball)
	firstSprite = figure(sim.FirstSprite)
	firstEffect = figure(256)
)

const (
	disc = firstEffect + iota
	hoop
	ramp
	veil
	haze
	twinkle
	shock
	streak
	beam
	spindle
	aura
	ship
	reticle
	firstItem
	figureCount = firstItem + figure(sim.ItemKinds)
)

// art is how to make the tiles of a figure.
type art struct {
	// reach is how far it extends across and along, in radii.
	reach Point
	// soft art has no edges, so small tiles will do.
	soft bool
	// render fills a tile, with the figure's origin on the middle texel and its forward up.
	render func(into *image.RGBA, radius float32)
}

var arts = [figureCount]art{
	sim.Ball:      drawn(1.9, 1.9, drawBall),
	sim.Pellet:    drawn(1.7, 1.7, drawPellet),
	sim.Ring:      drawn(1.7, 1.7, drawRing),
	sim.Bubble:    drawn(1.4, 1.4, drawBubble),
	sim.Rice:      drawn(1.5, 2.2, drawRice),
	sim.Needle:    drawn(1.2, 3.3, drawNeedle),
	sim.Kunai:     drawn(1.5, 2.5, drawKunai),
	sim.Arrow:     drawn(1.8, 2.2, drawArrow),
	sim.Crystal:   drawn(1.5, 2.4, drawCrystal),
	sim.Card:      drawn(1.55, 1.9, drawCard),
	sim.Star:      drawn(2, 2, drawStar),
	sim.Heart:     drawn(1.85, 1.9, drawHeart),
	sim.Petal:     drawn(1.6, 2.1, drawPetal),
	sim.Flame:     drawn(1.8, 3, drawFlame),
	sim.Butterfly: drawn(2.1, 1.9, drawButterfly),
	sim.Drone:     drawn(1.7, 1.6, drawDrone),
	sim.Moth:      drawn(2, 1.8, drawMoth),
	sim.Wisp:      drawn(1.6, 2.2, drawWisp),
	sim.Sigil:     drawn(1.6, 1.6, drawSigil),

	disc:    drawn(1, 1, func(p *pen) { p.fill(p.circle(0, 0, 1), tint) }),
	hoop:    drawn(1.1, 1.1, drawHoop),
	ramp:    drawn(0, 1, drawRamp),
	haze:    softly(drawn(1, 1, drawHaze)),
	twinkle: softly(drawn(1, 1, drawTwinkle)),
	shock:   softly(drawn(1.1, 1.1, drawShock)),
	streak:  softly(drawn(1, 1, drawStreak)),
	beam:    drawn(beamReach, beamReach, drawBeam),
	spindle: drawn(beamReach, spindleReach, drawSpindle),
	veil:    drawn(0, 1, func(p *pen) { p.lay(tint.times(smooth(-1, 0.6, p.y))) }),
	aura:    drawn(1.05, 1.05, drawAura),
	ship:    drawn(1.4, 1.7, drawShip),
	reticle: drawn(1.1, 1.1, drawReticle),

	firstItem + figure(sim.PowerItem): drawn(1.6, 1.6, drawPowerItem),
	firstItem + figure(sim.ScoreItem): drawn(1.6, 1.6, drawScoreItem),
	firstItem + figure(sim.BombItem):  drawn(1.6, 1.6, drawBombItem),
	firstItem + figure(sim.LifeItem):  drawn(1.6, 1.6, drawLifeItem),
}

func softly(a art) art {
	a.soft = true
	return a
}

// drawn is art made by asking a function for the shade at each point.
func drawn(across, along float32, draw func(*pen)) art {
	return art{reach: Pt(across, along), render: func(into *image.RGBA, radius float32) {
		width, height := into.Rect.Dx(), into.Rect.Dy()
		// Small tiles have details finer than a texel, which one sample would miss.
		samples := int(clamp(24/radius, 1, 3))
		inBands(height-2, 32, func(top, bottom int) {
			p := pen{pixel: 1 / radius, edge: 1 / radius / float32(samples)}
			for y := top + 1; y <= bottom; y++ {
				for x := 1; x < width-1; x++ {
					s := p.average(draw, float32(x-width/2), float32(height/2-y), samples)
					texel := into.Pix[y*into.Stride+4*x:]
					for i, share := range [...]float32{s.tint, s.white, s.deep, s.cover} {
						texel[i] = uint8(clamp(share, 0, 1)*255 + 0.5)
					}
				}
			}
		})
	}}
}
