package render

import (
	"image"

	"stagerun/internal/browser"
	"stagerun/sim/scene"
)

// figure is anything that has tiles: a built-in scene.Shape, an effect, or from figureCount up, a frame of a sprite.
type figure uint32

const (
	ball        = figure(scene.Ball)
	firstEffect = figure(scene.FirstSprite)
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
	frond
	rosette
	firstItem
	figureCount = firstItem + figure(scene.ItemKinds)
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
	scene.Ball:      drawn(1.9, 1.9, drawBall),
	scene.Pellet:    drawn(1.7, 1.7, drawPellet),
	scene.Ring:      drawn(1.7, 1.7, drawRing),
	scene.Bubble:    drawn(1.4, 1.4, drawBubble),
	scene.Rice:      drawn(1.5, 2.2, drawRice),
	scene.Needle:    drawn(1.2, 3.3, drawNeedle),
	scene.Kunai:     drawn(1.5, 2.5, drawKunai),
	scene.Arrow:     drawn(1.8, 2.2, drawArrow),
	scene.Crystal:   drawn(1.5, 2.4, drawCrystal),
	scene.Card:      drawn(1.55, 1.9, drawCard),
	scene.Star:      drawn(2, 2, drawStar),
	scene.Heart:     drawn(1.85, 1.9, drawHeart),
	scene.Petal:     drawn(1.6, 2.1, drawPetal),
	scene.Flame:     drawn(1.8, 3, drawFlame),
	scene.Butterfly: drawn(2.1, 1.9, drawButterfly),
	scene.Drone:     drawn(1.7, 1.6, drawDrone),
	scene.Moth:      drawn(2, 1.8, drawMoth),
	scene.Wisp:      drawn(1.6, 2.2, drawWisp),
	scene.Sigil:     drawn(1.6, 1.6, drawSigil),

	disc:    drawn(1, 1, func(p *pen) { p.fill(p.circle(0, 0, 1), tint) }),
	hoop:    drawn(1.1, 1.1, drawHoop),
	ramp:    drawn(0, 1, drawRamp),
	haze:    softly(drawn(1, 1, drawHaze)),
	twinkle: softly(drawn(1, 1, drawTwinkle)),
	shock:   softly(drawn(1.1, 1.1, drawShock)),
	streak:  softly(drawn(1, 1, drawStreak)),
	beam:    drawn(beamReach, beamReach, drawBeam),
	spindle: drawn(beamReach, spindleReach, drawSpindle),
	veil:    drawn(0, 1, func(p *pen) { p.composite(tint.times(smooth(-1, 0.6, p.y))) }),
	aura:    drawn(1.05, 1.05, drawAura),
	ship:    drawn(1.4, 1.7, drawShip),
	reticle: drawn(1.1, 1.1, drawReticle),
	frond:   drawn(0.42, 1, drawFrond),
	rosette: drawn(1, 1, drawRosette),

	firstItem + figure(scene.PowerItem): drawn(1.6, 1.6, drawPowerItem),
	firstItem + figure(scene.ScoreItem): drawn(1.6, 1.6, drawScoreItem),
	firstItem + figure(scene.BombItem):  drawn(1.6, 1.6, drawBombItem),
	firstItem + figure(scene.LifeItem):  drawn(1.6, 1.6, drawLifeItem),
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
				browser.Yield()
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
