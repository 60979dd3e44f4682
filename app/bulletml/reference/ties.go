package reference

// tie is a run that a last bit of rounding decides, so that no other engine can be held to it.
type tie struct {
	file    string
	setting Setting
}

const (
	halfTurn   = "a bullet flies straight through the player, then aims back: a turn of exactly 180 degrees"
	fullCircle = "a bullet that has flown a full circle turns to a heading of exactly 0 or 360"
)

var ties = map[tie]string{
	{"[G_DARIUS]_homing_laser.xml", Settings[0]}:   halfTurn,
	{"[Original]_backfire.xml", Settings[0]}:       halfTurn,
	{"[Daiouzyou]_hibachi_maybe.xml", Settings[0]}: fullCircle,
}
