//go:build !amd64 && !arm64

package bullets

func moveBlock(b, _ *block, m *motion) moveResult { return movePortable(b, m) }

func fetchRecords([]record, marks) {}
