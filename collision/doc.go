// Package collision tests shapes against each other and finds points by area.
//
// Coordinates are float32 and the tests run in float64. Touching counts, and a
// shape with no length or no radius is still a shape. Every product is wrapped
// in a conversion, which stops the compiler fusing it into an FMA, so results
// are the same on every CPU.
package collision
