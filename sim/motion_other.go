//go:build !amd64

package sim

func moveBlock(b, _ *block, m *motion) moveResult { return movePortable(b, m) }
