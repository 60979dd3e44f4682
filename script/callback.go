package script

import (
	"slices"

	"stagerun/sim/base"
	"stagerun/sim/rules"

	lua "github.com/yuin/gopher-lua"
)

type callbackKind int

const (
	onHit callbackKind = iota
	onGraze
	onShoot
	onBomb
	callbackKinds
)

// callback is a function that an event has registered. An event has at most one of each kind.
type callback struct {
	event *Event
	fn    *lua.LFunction
}

// React calls the callbacks for the contacts of this step, in their order.
func (h *Host) React() error {
	for i := 0; i < len(h.world.Contacts); i++ { //nolint:intrange // A callback that hurts an enemy can add one.
		var err error
		switch contact := h.world.Contacts[i]; contact.Kind {
		case rules.Hit:
			err = h.callEach(onHit, contact.With)
		case rules.Graze:
			err = h.callEach(onGraze, contact.With)
		case rules.Destroyed:
			if e := h.standInOwner(contact.With); e != nil {
				// As at the end of a phase, the script never sees its boss dead.
				h.Cut(e)
			} else if m := h.members[contact.With]; m.onDeath != nil {
				err = h.call(callback{m.event, m.onDeath},
					handle{Ref: contact.With}, lua.LNumber(contact.Position.X), lua.LNumber(contact.Position.Y))
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (h *Host) callEach(kind callbackKind, with base.Ref) error {
	for _, c := range h.callbacks[kind] {
		if err := h.call(c, handle{Ref: with}); err != nil {
			return err
		}
	}
	return nil
}

func (h *Host) call(c callback, args ...lua.LValue) error {
	started := h.enter(c.event, nil)
	_, err := h.vm.Call(c.fn, args...)
	// An event that has ended has no task left to take a stand-in boss away with it.
	if c.event.standIn.Count > 0 {
		h.noteIfQuiet(c.event)
	}
	return h.leave(started, err)
}

// register makes on_hit, on_graze, on_shoot or on_bomb. With no function, they remove the event's callback.
func register(kind callbackKind) function {
	return func(h *Host, c call) int {
		var fn *lua.LFunction
		if c.has(1) {
			fn = c.function(1, "fn")
		}
		h.vm.Charge(c.L, len(h.callbacks[kind]))
		h.setCallback(kind, callback{h.event, fn})
		return 0
	}
}

func (h *Host) setCallback(kind callbackKind, c callback) {
	list := h.callbacks[kind]
	// A later run of an event takes the place of an earlier one, so that repeats do not pile up.
	at := slices.IndexFunc(list, func(other callback) bool { return other.event.Name == c.event.Name })
	if at < 0 && c.fn == nil {
		return
	}
	if at >= 0 {
		// A copy, as a callback may change the list that is being called.
		list = slices.Concat(list[:at], list[at+1:])
	}
	if c.fn != nil {
		list = append(list, c)
	}
	h.callbacks[kind] = list
	switch kind {
	case onShoot:
		h.world.Disarm(len(list) > 0)
	case onBomb:
		h.world.ReplaceBomb(len(list) > 0)
	}
}

func (h *Host) dropCallbacks(e *Event) {
	for kind, list := range h.callbacks {
		if slices.ContainsFunc(list, func(c callback) bool { return c.event == e }) {
			h.setCallback(callbackKind(kind), callback{event: e})
		}
	}
}
