//go:build !unix && !windows

package safefile

// claim has nothing to guard against where there are no other processes, as in a browser.
func claim(string) (release func(), err error) { return func() {}, nil }
