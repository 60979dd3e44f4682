//go:build !checks

package base

// Checks is true in a test build, which looks at every float that is hashed.
const Checks = false
