package base

// Curve shapes an eased change.
type Curve uint8

// The curves.
const (
	Linear Curve = iota
	EaseIn
	EaseOut
	Smooth
)

// CurveNames is the name of each Curve.
var CurveNames = []string{"linear", "in", "out", "smooth"}

// Ease spreads a change over some ticks. With none, the change is at once.
type Ease struct {
	Ticks int
	Curve Curve
}

// Ramp is one value on its way to another. Its zero value is at rest.
type Ramp struct {
	from, to     float64
	start, ticks int32
	curve        Curve
}

// Begin starts the ramp at a tick.
func (r *Ramp) Begin(from, to float64, now int, ease Ease) {
	r.from, r.to, r.start, r.ticks, r.curve = from, to, int32(now), int32(ease.Ticks), ease.Curve
}

// Mirror has the ramp go on as its mirror image: each value becomes a sum less the value.
func (r *Ramp) Mirror(sum float64) { r.from, r.to = sum-r.from, sum-r.to }

// Running is false at rest.
func (r *Ramp) Running() bool { return r.ticks > 0 }

// Advance gives the value at a tick, and stops the ramp once it has arrived.
func (r *Ramp) Advance(now int) float64 {
	value := r.At(now)
	if r.Arrives(now) {
		r.ticks = 0
	}
	return value
}

// Arrives is true once the ramp has reached its end.
func (r *Ramp) Arrives(now int) bool { return int32(now)-r.start >= r.ticks }

func (r *Ramp) progress(now int) float64 { return float64(int32(now)-r.start) / float64(r.ticks) }

// share is how much of the way the ramp has come at a tick before it arrives.
func (r *Ramp) share(now int) float64 { return r.curve.bend(r.progress(now)) }

// along is the value at a share of the way.
func (r *Ramp) along(share float64) float64 { return r.from + float64((r.to-r.from)*share) }

func (c Curve) bend(t float64) float64 {
	switch c {
	case Linear:
		return t
	case EaseIn:
		return float64(t * t)
	case EaseOut:
		return float64(t * (2 - t))
	}
	return float64(float64(t*t) * (3 - float64(2*t)))
}

// Shift moves the ramp by an amount, and later by some ticks.
func (r *Ramp) Shift(amount float64, ticks int) {
	r.from, r.to, r.start = r.from+amount, r.to+amount, r.start+int32(ticks)
}

// At gives the value at any tick since the ramp began, and leaves it as it is.
func (r *Ramp) At(now int) float64 {
	if r.Arrives(now) {
		return r.to
	}
	return r.along(r.share(now))
}

// Left is the ticks until it arrives. Afterward it is negative.
func (r *Ramp) Left(now int) int { return int(r.start) + int(r.ticks) - now }

// Redirect has a running ramp go from one value to another in the time that it has left.
func (r *Ramp) Redirect(from, to float64, now int) {
	if r.Running() {
		r.Begin(from, to, now, Ease{r.Left(now), r.curve})
	}
}

// Target is where a running ramp ends, or else a value.
func (r *Ramp) Target(otherwise float64) float64 {
	if r.Running() {
		return r.to
	}
	return otherwise
}

// integral is the value summed over the time since the ramp began.
func (r *Ramp) integral(now int) float64 {
	during, t := float64(min(now-int(r.start), int(r.ticks))), 1.0
	if !r.Arrives(now) {
		t = r.progress(now)
	}
	// The mean of each curve from 0 to t.
	square := float64(t * t)
	mean := [...]float64{Linear: float64(t * 0.5), EaseIn: square / 3, EaseOut: t - square/3, Smooth: square - float64(square*t*0.5)}[r.curve]
	return float64(r.along(mean)*during) + float64(r.to*float64(max(-r.Left(now), 0)))
}
