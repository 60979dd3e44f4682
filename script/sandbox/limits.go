package sandbox

import "fmt"

// Limits may rise but never fall, or a stored replay could stop verifying.
const (
	tickBudget     = 60_000_000
	maxMemory      = 512 << 20
	maxStringBytes = 16 << 20
	// maxArray keeps an array, beside the one that it grows into, within a small address space.
	maxArray     = 20_000_000
	maxPrinted   = 64 << 20
	maxCallDepth = 16_000
	maxNesting   = 200
	maxResults   = 8000
)

var (
	workLimit = fmt.Sprintf("scripts went past the limit of %d million instructions in one tick (is a loop missing its wait?)",
		tickBudget/1_000_000)
	memoryLimit  = fmt.Sprintf("scripts went past the memory limit of %d MiB", maxMemory>>20)
	stringLimit  = fmt.Sprintf("a string would be longer than the limit of %d MiB", maxStringBytes>>20)
	arrayLimit   = fmt.Sprintf("a list would be longer than the limit of %d million", maxArray/1_000_000)
	printLimit   = fmt.Sprintf("print went past the limit of %d MiB in one run", maxPrinted>>20)
	depthLimit   = fmt.Sprintf("stack overflow: calls nest deeper than the limit of %d", maxCallDepth)
	nestingLimit = fmt.Sprintf("stack overflow: metamethods, iterators and callbacks nest deeper than the limit of %d", maxNesting)
	resultsLimit = fmt.Sprintf("a call would return more than the limit of %d values", maxResults)
)

// The cost of work, in instructions.
const (
	callCost = 2
	keyCost  = 8
	// cachedKeys is the size from which a lookup costs keyCost more.
	cachedKeys = 16_384
	// manyKeys is the size from which it costs three times keyCost more.
	manyKeys = 1 << 20
	// cachedElements is the length from which a sort or a join of a list costs more.
	cachedElements = 1 << 17
	// missCost is the wait for a table or a function that is not in the CPU's cache.
	missCost = 32
	// recountedPerUnit is the live bytes that a repeated census is billed one instruction for.
	recountedPerUnit = 2
	errorCost        = 150
	formatCost       = 16
	printCost        = 400
	// loadCost is for each call of loadstring, and loadByteCost for each byte that it compiles.
	loadCost     = 2000
	loadByteCost = 100
	// slipCost is for comparing a name with another.
	slipCost = 1
	// bytesPerUnit is how much is allocated, copied or hashed for the cost of one instruction.
	bytesPerUnit = 32
	// scannedPerUnit is the same for a loop that looks at each byte.
	scannedPerUnit = 8
	// valuesPerUnit is the same for values that are moved or skipped.
	valuesPerUnit = 4
)

// The sizes of things, as billed. They are near the real ones, and the same on every platform.
const (
	slotBytes    = 16
	numberBytes  = 24
	stringBytes  = 24
	tableBytes   = 96
	keyBytes     = 72
	closureBytes = 64
	upvalueBytes = 80
	frameBytes   = 80
	threadBytes  = 1792
	// Compiled code takes chunkBytes, and codeBytes for each byte of its source.
	chunkBytes = 2048
	codeBytes  = 128
)

// mapBytes is the size of a Go map, whose smallest has room for eight entries.
func mapBytes(entries int) int {
	if entries <= 8 {
		return 336
	}
	return entries * keyBytes
}
