// Package detmath provides elementary functions and random streams that give
// the same bits on every CPU.
//
// It uses only operations that IEEE 754 defines exactly. Every product is
// wrapped in float64(), which stops the compiler fusing it into an FMA, and
// every NaN that it returns has the same bits. Replays depend on these results,
// so neither a coefficient nor the order of two operations may change.
package detmath
