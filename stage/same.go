package stage

// SameFiles reports whether two stages were loaded from the same bytes, for the engine's own tools. It is not kept stable.
func (s *Stage) SameFiles(other *Stage) bool { return len(changedFiles(s.files, other.files)) == 0 }
