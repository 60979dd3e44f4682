// Package parallel says how many runs to work on at once.
package parallel

import "runtime"

// jobBytes is the address space that the work on one stage or replay may need.
const jobBytes = 4 << 30

// Jobs is one for each core, or fewer if a cap on memory, such as ulimit -v, could not hold that many large runs.
func Jobs() int { return int(max(min(uint64(runtime.GOMAXPROCS(0)), addressSpace()/jobBytes), 1)) }
