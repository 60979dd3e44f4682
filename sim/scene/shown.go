package scene

// Shown is one row of what scripts have given to show. The entries of a table follow it, one Depth further in.
type Shown struct {
	Depth       int
	Name, Value string
}

// Printed is the text of one call of print, and the tick whose step made it.
type Printed struct {
	Tick int
	Text string
}
