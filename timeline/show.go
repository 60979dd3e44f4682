package timeline

import (
	"path"
	"strings"

	"stagerun/internal/diag"
)

const (
	maxLayers       = 8
	maxLines        = 1000
	maxLineBytes    = 1000
	maxShake        = 100
	defaultShipSize = 16
)

var (
	itemsSection = newSection("[items]", ItemNames...)
	layerSection = newSection("a background", "picture", "color", "alpha", "glow", "speed", "angle", "width")
	lineSection  = newSection("a line", "text", "speaker", "portrait", "ticks")
)

// Looks is how a stage as a whole is drawn.
type Looks struct {
	Background []Layer
	Ship       Picture
	ShipSize   float64
	// Items is in the order of ItemNames.
	Items [4]Picture
}

// Show is what an event or a phase shows besides its play. Nothing in it changes a run.
type Show struct {
	// Background is nil if it leaves the background as it is.
	Background []Layer
	Shake      float64
	Lines      []Line
	// Announce and Portrait are for a phase.
	Announce bool
	Portrait Picture
}

// Picture is a name in lower case, or else a file, or neither. Whoever knows the looks checks it.
type Picture struct {
	Name string
	// Path is set if it could be a file.
	Path string
	Line int
}

// Layer is one picture of a background.
type Layer struct {
	Picture Picture
	// Color is in lower case, and "" if not given.
	Color                      string
	Glow, HasSpeed             bool
	Alpha, Speed, Angle, Width float64
}

// Line is something said. Its Ticks is 0 if not given.
type Line struct {
	Speaker, Text string
	Portrait      Picture
	Ticks         int
}

func (s *Stage) readLooks(top node) {
	s.Sprites = readSprites(top.get("sprites"))
	player, items := top.get("player"), top.get("items")
	s.Looks = Looks{Background: readBackground(top.get("background")), Ship: readPicture(player.get("sprite"))}
	if size := player.get("size").number(sizeSpan, defaultShipSize); player.get("sprite").given() {
		s.Looks.ShipSize = size
	} else if player.get("size").given() {
		player.get("size").report("size needs sprite: the built-in ship has one size")
	}
	items.section(itemsSection)
	for i, name := range ItemNames {
		s.Looks.Items[i] = readPicture(items.get(name))
	}
}

func readShow(table node) Show {
	show := Show{
		Background: readBackground(table.get("background")), Shake: table.get("shake").number(span{high: maxShake}, 0),
		Lines: readLines(table.get("say")), Portrait: readPicture(table.get("portrait")),
		Announce: table.get("bonus").given() || table.get("portrait").given(),
	}
	if announce := table.get("announce"); announce.given() {
		show.Announce = announce.flag()
	}
	return show
}

func readPicture(n node) Picture {
	text, ok := n.text()
	if !ok {
		return Picture{}
	}
	picture := Picture{Name: fold(text), Line: n.line()}
	if picture.Name == "" {
		n.mustBe("the name of a sprite or the path of a picture")
	} else if path.Ext(picture.Name) != "" || strings.ContainsAny(text, `/\`) {
		if picture.Path = n.path(); picture.Path == "" {
			return Picture{}
		}
	}
	return picture
}

// oneOrMore is the items of a list, or else the one value.
func (n node) oneOrMore(most int, what string) []node {
	items := n.items()
	if items == nil && n.given() {
		return []node{n}
	}
	if len(items) > most {
		n.report("%s has %s; the limit is %d", n.name, diag.Count(len(items), what), most)
		return nil
	}
	return items
}

// readBackground reads layers, each a table or only its picture.
func readBackground(n node) (layers []Layer) {
	if n.given() {
		layers = []Layer{}
	}
	for _, item := range n.oneOrMore(maxLayers, "layer") {
		picture := item
		if item.isTable() {
			item.section(layerSection)
			if picture = item.get("picture"); !picture.given() {
				item.report(`a background needs picture = "NAME" or picture = "FILE.png"`)
			}
		}
		layers = append(layers, Layer{
			Picture: readPicture(picture), Color: fold(readName(item.get("color"))), Glow: item.get("glow").flag(),
			Alpha: item.get("alpha").number(span{high: 1}, 1), Width: item.get("width").number(sizeSpan, 0),
			Speed: item.get("speed").number(coordinateSpan, 0), HasSpeed: item.get("speed").given(),
			Angle: item.get("angle").number(coordinateSpan, 270),
		})
	}
	return layers
}

// readLines reads lines, each a table or only its text.
func readLines(n node) (lines []Line) {
	for _, item := range n.oneOrMore(maxLines, "line") {
		text := item
		if item.isTable() {
			item.section(lineSection)
			if text = item.get("text"); !text.given() {
				item.report(`a line needs text = "..."`)
			}
		}
		lines = append(lines, Line{
			Text: readWords(text), Speaker: readWords(item.get("speaker")),
			Portrait: readPicture(item.get("portrait")), Ticks: item.get("ticks").time(1),
		})
	}
	return lines
}

func readWords(n node) string {
	text, _ := n.text()
	if len(text) > maxLineBytes {
		n.report("%s is longer than the limit of %d bytes", n.name, maxLineBytes)
	}
	return text
}

// Shows visits every event and phase, with or without a pattern.
func (s *Stage) Shows(yield func(*Part) bool) {
	for _, part := range s.parts {
		if !yield(part) {
			return
		}
	}
}
