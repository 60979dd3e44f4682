package scene

// Sound is a built-in sound, or from FirstOwnSound up, one that the stage adds. Nothing about it is hashed.
type Sound uint8

// The built-in sounds. The engine plays those up to TimerSound by itself, and the rest are for patterns to name.
const (
	NoSound Sound = iota
	ShootSound
	GrazeSound
	HitSound
	BombSound
	ItemSound
	ExtendSound
	DeathSound
	LaserSound
	PhaseSound
	PhaseEndSound
	CaptureSound
	DefeatSound
	TimerSound
	ShotSound
	PopSound
	ChimeSound
	BoomSound
	WhooshSound
	ChargeSound
	FirstOwnSound
)

// SoundNames is the name of each built-in sound.
var SoundNames = []string{
	"none", "shoot", "graze", "hit", "bomb", "item", "extend", "death", "laser", "phase", "phase_end", "capture", "defeat", "timer",
	"shot", "pop", "chime", "boom", "whoosh", "charge",
}

// Cues holds, for each Sound, the tick at which it last began, or 0. It stays this size however many things ask for a sound.
type Cues [256]int32
