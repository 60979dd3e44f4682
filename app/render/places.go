package render

import "slices"

// bossStatusHeight is the units at the top of the field that belong to the boss's bar, names and timer.
const bossStatusHeight = 34

// places is where the text on the field goes in one frame. The boxes never overlap, and that of something not shown is empty.
type places struct {
	boss, notice, announcement, line Box
	tree, counters                   overlayCard
	speech                           speech
}

// placeLabels gives the overlays' cards the top of the field, away from the ship. The words keep their usual heights below them,
// and move only as far as they must to clear each other.
func (p *painter) placeLabels() {
	u, field, at := p.unit, p.Layout.Field, &p.places
	gap := 4 * u
	top, bottom := field.Y+bossStatusHeight*u, field.Bottom()-2*u
	if p.Scene.BossEnemy() != nil {
		at.boss = Box{field.X, field.Y, field.W, top - field.Y}
	}
	cardsTop := top
	if p.Overlays&Quadtree != 0 {
		rows := p.queryTree()
		at.tree = overlayCard{Box{field.X + 6*u, top, 172 * u, cardHeight(rows) * u}, rows, 36 * u}
		top = at.tree.box.Bottom() + gap
	}
	if p.Overlays&Counters != 0 {
		rows := p.counters()
		box := Box{field.Right() - 138*u, cardsTop, 132 * u, cardHeight(rows) * u}
		if box.overlaps(at.tree.box) {
			box.Y = top
		}
		at.counters, top = overlayCard{box, rows, 52 * u}, max(top, box.Bottom()+gap)
	}

	words, room := make([]*Box, 0, 3), bottom-top
	band := func(box *Box, middle, height float32) {
		*box = Box{field.X, field.Y + middle*field.H - height*u/2, field.W, height * u}
		words, room = append(words, box), room-box.H-gap
	}
	if p.noticePresence() > 0 {
		band(&at.notice, 0.42, noticeHeight)
	}
	if p.announcementPresence() > 0 {
		band(&at.announcement, 0.56, announcementHeight)
	}
	if p.linePresence() > 0 {
		at.line = Box{X: field.X + 16*u, W: field.W - 32*u}
		at.speech, at.line.H = p.setSpeech(at.line.W, room-gap)
		// It ends above the place where the ship usually is.
		at.line.Y = field.Y + 0.83*field.H - at.line.H
		words = append(words, &at.line)
	}
	for _, box := range slices.Backward(words) {
		box.Y = min(box.Y, bottom-gap-box.H)
		bottom = box.Y
	}
	for _, box := range words {
		box.Y = max(box.Y, top)
		top = box.Bottom() + gap
	}
}

// isFree reports whether a box is clear of all that has a place.
func (at *places) isFree(box Box) bool {
	return !slices.ContainsFunc([]Box{at.boss, at.notice, at.announcement, at.line, at.tree.box, at.counters.box}, box.overlaps)
}
