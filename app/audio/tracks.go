package audio

import "sync"

var builtInTracks = map[string]func() *clip{
	"nocturne": sync.OnceValue(nocturne.render),
	"pursuit":  sync.OnceValue(pursuit.render),
}

// Chords of A minor, as a bass key and three keys above it.
var (
	aMinor = chord{45, 57, 60, 64}
	cMajor = chord{48, 55, 60, 64}
	dMinor = chord{38, 57, 62, 65}
	eMinor = chord{40, 55, 59, 64}
	eMajor = chord{40, 56, 59, 64}
	fMajor = chord{41, 57, 60, 65}
	gMajor = chord{43, 55, 59, 62}
)

// nocturne is calm, for the way to a boss.
var nocturne = song{
	beatsPerMinute: 108, decibels: -10, lead: glassy, leadDecay: 2.2,
	chords: []chord{
		aMinor, fMajor, cMajor, gMajor, aMinor, fMajor, dMinor, eMinor,
		fMajor, gMajor, eMinor, aMinor, dMinor, gMajor, fMajor, eMajor,
	},
	melody: `E5 - - A5 B5 - C6 -   A5 - - - . G5 F5 G5   E5 - - G5 C6 - B5 G5   D5 - - - - - . .
		E5 - - A5 B5 - C6 E6   C6 - - A5 - - G5 A5   F5 - E5 D5 F5 - A5 -   G5 - E5 - - - . .
		A5 - C6 - E6 - C6 -   D6 - - B5 G5 - A5 B5   B5 - - G5 E5 - G5 B5   C6 - B5 A5 - - . E5
		F5 - A5 - D6 - C6 A5   B5 - - D6 B5 - G5 -   A5 - - C6 A5 - F5 -   E5 - - - G#5 - B5 -`,
	arpeggio: "1.2.3.4.5.4.3.2.", bass: "x.....x.x.......",
	kick: "x.......x.x.....", snare: "....x.......x...", hat: "..x...x...x...x.", drums: 0.55,
}

// pursuit is quick, for a fight.
var pursuit = song{
	beatsPerMinute: 150, decibels: -9, lead: reedy, leadDecay: 1.2,
	chords: []chord{
		aMinor, aMinor, fMajor, gMajor, aMinor, cMajor, dMinor, eMajor,
		fMajor, gMajor, aMinor, eMinor, fMajor, gMajor, aMinor, aMinor,
		dMinor, eMinor, fMajor, cMajor, dMinor, aMinor, fMajor, eMajor,
	},
	melody: `A4 - E5 - D5 E5 C5 D5   E5 - - A4 - C5 D5 E5   F5 - - E5 - C5 A4 C5   D5 - - B4 - - G4 B4
		A4 - E5 - D5 E5 G5 A5   G5 - - E5 - C5 E5 G5   F5 - E5 D5 A5 - F5 D5   E5 - - - G#5 - B5 -
		C6 - - A5 - F5 A5 C6   B5 - - G5 - D5 G5 B5   A5 - E5 A5 C6 - B5 A5   G5 - - E5 - - E5 G5
		A5 - - C6 - A5 G5 F5   G5 - - B5 - D6 C6 B5   A5 - - - - - G5 E5   A5 - - - - - . .
		D5 - - - F5 - A5 -   G5 - - - E5 - B4 -   C5 - - - F5 - A5 -   G5 - - - - - E5 -
		F5 - - - A5 - D6 -   C6 - - B5 A5 - E5 -   F5 - A5 - C6 - A5 -   B5 - - - G#5 - E5 -`,
	arpeggio: "1234323412345432", bass: "x.x.x.xxx.x.x.xx",
	kick: "x...x...x...x...", snare: "....x.......x..x", hat: "..x...x...x.x.x.", drums: 0.9,
}
