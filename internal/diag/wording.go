package diag

import "fmt"

// Clock gives a tick as minutes and seconds, as in "1:02.50".
func Clock(tick int) string {
	const ticksPerSecond = 60
	seconds := tick / ticksPerSecond
	return fmt.Sprintf("%d:%02d.%02d", seconds/60, seconds%60, (tick%ticksPerSecond*100+ticksPerSecond/2)/ticksPerSecond)
}

// Moment gives a tick with its time, as in "tick 90 (0:01.50)".
func Moment(tick int) string { return fmt.Sprintf("tick %d (%s)", tick, Clock(tick)) }

// Count gives a number with its noun, as in "1 hit" and "2 hits".
func Count(count int, noun string) string {
	if count == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", count, noun)
}

// Bug is the message for a recovered panic.
func Bug(cause any) string {
	return Plain(fmt.Sprintf("internal error: %v; this is a bug in stagerun, please report it with the files that cause it", cause))
}
