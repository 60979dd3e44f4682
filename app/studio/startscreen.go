package studio

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"stagerun/app/catalog"
	"stagerun/app/window"
	"stagerun/internal/diag"
	"stagerun/stage"
	"stagerun/timeline"
)

// startRetry is how often a stage that does not load is tried again, as someone may be mending it.
const startRetry = time.Second

// startItem is a place that the focus can be in, from the top down.
type startItem uint8

const (
	stageItem startItem = iota
	difficultyItem
	sectionItem
	seedItem
	playItem
	replaysItem
	quitItem
)

// startChoice is a row of the start screen, with its values.
type startChoice struct {
	label         string
	count, chosen int
	// value is a name, and a note to go beside it in a list.
	value  func(i int) (name, note string)
	choose func(i int)
	// heading, if set, is that of the list that the row opens. Other rows show all their values at once.
	heading string
}

// startScreen chooses what to play.
type startScreen struct {
	launcher *Launcher
	menu     *Menu

	stages     []catalog.Stage
	chosen     int
	difficulty timeline.Difficulty
	// sections are those of the loaded stage on this difficulty, and from is one of their names, or "".
	sections []stage.Section
	from     string
	// ownSeed is the one that the user gave, if any.
	ownSeed    *uint64
	randomSeed uint64
	isRandom   bool

	loading background[*stage.Stage]
	loaded  *stage.Stage
	// loadErr is why the stage does not load, and playErr what went wrong with the last studio.
	loadErr, playErr error
	// untilLoad counts down while there is no loaded stage.
	untilLoad time.Duration
	preview   menuPreview

	focus startItem
	// picker, if set, is the list of the focused row's values, and before and fromBefore are what it opened with.
	picker     *menuList
	before     int
	fromBefore string
	age        time.Duration
}

func newStartScreen(l *Launcher) *startScreen {
	menu := &l.menu
	s := &startScreen{launcher: l, menu: menu, stages: menu.Stages, difficulty: timeline.Normal, focus: playItem, isRandom: menu.RandomSeed}
	if menu.Nearby != nil {
		s.stages = catalog.Distinct(slices.Concat(s.stages, menu.Nearby()))
	}
	if difficulty, err := timeline.ParseDifficulty(menu.Options.Difficulty); err == nil {
		s.difficulty = difficulty
	}
	if s.from = menu.Options.From; s.isRandom {
		s.randomSeed = *menu.Options.Seed
	} else if s.ownSeed = menu.Options.Seed; menu.NewSeed != nil {
		s.randomSeed = menu.NewSeed()
	}
	return s
}

// offer puts some stages at the top of the list, and chooses the first.
func (s *startScreen) offer(stages []catalog.Stage) {
	s.stages, s.picker, s.focus = catalog.Distinct(slices.Concat(stages, s.stages)), nil, playItem
	s.chooseStage(0)
}

func (s *startScreen) chooseStage(i int) {
	s.chosen, s.from, s.sections, s.loadErr, s.playErr = i, "", nil, nil, nil
	s.loading, s.loaded, s.untilLoad = background[*stage.Stage]{}, nil, previewDelay
	s.preview.show(nil)
}

// played follows a game. The next gets another random seed, and the stage's files may have been edited meanwhile.
func (s *startScreen) played() {
	if s.isRandom {
		s.randomSeed = s.menu.NewSeed()
	}
	s.loaded, s.untilLoad = nil, 0
	s.preview.show(nil)
}

func (s *startScreen) fail(err error) { s.playErr = err }

func (s *startScreen) options() stage.Options {
	options := s.menu.Options
	if options.Difficulty, options.From, options.Seed = s.difficulty.String(), s.from, s.ownSeed; s.isRandom {
		options.Seed = new(s.randomSeed)
	}
	return options
}

// changed brings the sections and the preview in line with the choices.
func (s *startScreen) changed() {
	loaded := s.loaded
	if loaded == nil {
		return
	}
	// Practice of a stage's only section would be the whole stage.
	if s.sections = loaded.Sections(s.difficulty.String()); len(s.sections) == 1 {
		s.sections = nil
	}
	if s.sectionIndex() == 0 {
		s.from = ""
	}
	options := s.options()
	s.preview.show(func() (*previewRun, error) { return previewOfStage(loaded, options) })
}

// sectionIndex is 0 for the whole stage.
func (s *startScreen) sectionIndex() int {
	return 1 + slices.IndexFunc(s.sections, func(section stage.Section) bool { return section.Name == s.from })
}

func (s *startScreen) update(in *window.Input) {
	s.age += in.Elapsed
	if loaded, done, err := s.loading.take(); done {
		s.loaded, s.loadErr, s.untilLoad = loaded, err, startRetry
		s.changed()
	} else if s.loaded == nil && !s.loading.busy() {
		if s.untilLoad -= in.Elapsed; s.untilLoad <= 0 {
			s.loading.begin(s.stages[s.chosen].Load)
		}
	}
	s.followPicker()
	s.preview.update(in.Elapsed)
}

// items lists the places that the focus can be in.
func (s *startScreen) items() (items []startItem) {
	for item, offered := range [...]bool{
		stageItem: len(s.stages) > 1, difficultyItem: true, sectionItem: true, seedItem: s.menu.NewSeed != nil,
		playItem: true, replaysItem: s.menu.Recordings != "", quitItem: s.menu.CanQuit,
	} {
		if offered {
			items = append(items, startItem(item))
		}
	}
	return items
}

// choice describes an item above playItem.
func (s *startScreen) choice(item startItem) startChoice {
	switch item {
	case stageItem:
		return startChoice{
			label: "STAGE", heading: "Stage", count: len(s.stages), chosen: s.chosen, choose: s.chooseStage,
			value: func(i int) (string, string) { return s.stages[i].Title, s.stages[i].Place },
		}
	case difficultyItem:
		return startChoice{
			label: "DIFFICULTY", count: int(timeline.Lunatic) + 1, chosen: int(s.difficulty),
			value:  func(i int) (string, string) { return capitalized(timeline.Difficulty(i).String()), "" },
			choose: func(i int) { s.difficulty = timeline.Difficulty(i) },
		}
	case sectionItem:
		return startChoice{
			label: "PRACTICE", heading: "Practice", count: 1 + len(s.sections), chosen: s.sectionIndex(), value: s.sectionName,
			choose: func(i int) {
				if s.from = ""; i > 0 {
					s.from = s.sections[i-1].Name
				}
			},
		}
	}
	seed := startChoice{label: "SEED", count: 2, value: s.seedName, choose: func(i int) { s.isRandom = i == 1 }}
	if s.isRandom {
		seed.chosen = 1
	}
	return seed
}

func (s *startScreen) sectionName(i int) (name, note string) {
	if i == 0 {
		return "Whole stage", ""
	}
	return s.sections[i-1].Name, s.sections[i-1].Boss
}

func (s *startScreen) seedName(i int) (name, _ string) {
	switch {
	case i == 1 && s.isRandom:
		return fmt.Sprint("Random ", s.randomSeed), ""
	case i == 1:
		return "Random", ""
	case s.ownSeed != nil:
		return strconv.FormatUint(*s.ownSeed, 10), ""
	}
	return "The stage's", ""
}

func capitalized(word string) string { return strings.ToUpper(word[:1]) + word[1:] }

// set gives a row a value, counting round from either end.
func (s *startScreen) set(item startItem, i int) {
	choice := s.choice(item)
	if s.focus, i = item, (i%choice.count+choice.count)%choice.count; i != choice.chosen {
		s.playErr = nil
		choice.choose(i)
		s.changed()
	}
}

func (s *startScreen) step(item startItem, by int) { s.set(item, s.choice(item).chosen+by) }

// followPicker gives the row the value that its list is at, so that the preview shows it.
func (s *startScreen) followPicker() {
	if s.picker != nil {
		s.picker.count = s.choice(s.focus).count
		s.picker.chosen = min(s.picker.chosen, s.picker.count-1)
		s.set(s.focus, s.picker.chosen)
	}
}

func (s *startScreen) closePicker(keep bool) {
	if s.followPicker(); !keep {
		s.set(s.focus, min(s.before, s.picker.count-1))
		s.from = s.fromBefore
	}
	s.picker = nil
}

func (s *startScreen) act(action menuAction) {
	items := s.items()
	move := func(by int) { s.focus = items[(slices.Index(items, s.focus)+by+len(items))%len(items)] }
	by := 1
	if action == menuUp || action == menuLeft || action == menuPageUp {
		by = -1
	}
	switch {
	case s.picker != nil && action >= menuAccept:
		s.closePicker(action != menuBack)
	case s.picker != nil:
		s.picker.act(action)
	case action == menuAccept:
		s.accept(s.focus)
	case action == menuPlay:
		s.accept(playItem)
	case action == menuBack && s.playErr != nil:
		s.playErr = nil
	case action == menuBack && s.focus == quitItem:
		s.accept(quitItem)
	case action == menuBack, action == menuLast:
		// Quitting takes a second press, as Esc is also pressed several times to leave a game.
		s.focus = items[len(items)-1]
	case action == menuFirst:
		s.focus = items[0]
	case action == menuUp, action == menuDown:
		move(by)
	case s.focus < playItem:
		s.step(s.focus, by)
	case s.focus == playItem:
		s.step(difficultyItem, by)
		s.focus = playItem
	case s.focus == replaysItem && by > 0 && s.menu.CanQuit, s.focus == quitItem && by < 0:
		move(by)
	}
}

func (s *startScreen) accept(item startItem) {
	switch s.focus = item; item {
	case playItem:
		s.play()
	case replaysItem:
		s.launcher.ShowReplays(s.menu.Recordings)
	case quitItem:
		s.launcher.quit = true
	default:
		if choice := s.choice(item); choice.heading == "" {
			s.step(item, 1)
		} else if choice.count > 1 {
			s.picker, s.before, s.fromBefore = &menuList{count: choice.count, chosen: choice.chosen}, choice.chosen, s.from
		}
	}
}

func (s *startScreen) play() {
	var news []string
	if s.isRandom {
		news = append(news, fmt.Sprint("Seed ", s.randomSeed))
	}
	if s.playErr = nil; s.loadErr == nil {
		s.launcher.play(s.stages[s.chosen], s.options(), news)
	}
}

// problem is the error to show, if any, and its heading.
func (s *startScreen) problem() (heading string, err error) {
	switch {
	case s.loadErr != nil:
		return "THIS STAGE DOES NOT LOAD", s.loadErr
	case s.playErr != nil:
		return "ERROR", s.playErr
	}
	return "THIS STAGE HAS AN ERROR", s.preview.err
}

func (s *startScreen) title() string {
	title := "Start: " + s.stages[s.chosen].Title + ", " + s.difficulty.String()
	if s.from != "" {
		title += ", from " + s.from
	}
	if s.isRandom {
		title += fmt.Sprint(", seed ", s.randomSeed)
	}
	if _, err := s.problem(); err != nil {
		title += " - error"
	} else if s.loaded == nil {
		title += " - loading"
	}
	return diag.Plain(title)
}
