package pattern

// class gives the item at p that stands for one character, or "" if it is malformed.
func (m *Matcher) class(p int) string {
	rest := m.Pattern[p:]
	switch rest[0] {
	case '%':
		if len(rest) == 1 {
			m.fail("malformed pattern (ends with '%')")
			return ""
		}
		return rest[:2]
	case '[':
		first := 1
		if len(rest) > 1 && rest[1] == '^' {
			first++
		}
		for i := first; i < len(rest); i++ {
			if rest[i] == '%' {
				i++
			} else if rest[i] == ']' && i > first {
				*m.Budget -= i / bytesPerStep
				return rest[:i+1]
			}
		}
		*m.Budget -= len(rest) / bytesPerStep
		m.fail("malformed pattern (missing ']')")
		return ""
	}
	return rest[:1]
}

func (m *Matcher) accepts(s int, class string) bool {
	if s >= len(m.Subject) {
		return false
	}
	*m.Budget -= 1 + len(class)/bytesPerStep
	switch c := m.Subject[s]; class[0] {
	case '.':
		return true
	case '%':
		return inClass(c, class[1])
	case '[':
		return inSet(c, class)
	default:
		return c == class[0]
	}
}

// inSet takes a set with its brackets.
func inSet(c byte, set string) bool {
	i, end, member := 1, len(set)-1, true
	if set[1] == '^' {
		i, member = 2, false
	}
	for ; i < end; i++ {
		switch {
		case set[i] == '%':
			if i++; inClass(c, set[i]) {
				return member
			}
		case set[i+1] == '-' && i+2 < end:
			if i += 2; set[i-2] <= c && c <= set[i] {
				return member
			}
		case set[i] == c:
			return member
		}
	}
	return !member
}

const lowerBit = 'a' - 'A'

func isDigit(c byte) bool  { return c-'0' < 10 }
func isLetter(c byte) bool { return (c|lowerBit)-'a' < 26 }

// inClass tests the character after a "%", in the C locale.
func inClass(c, name byte) bool {
	var member bool
	switch name | lowerBit {
	case 'a':
		member = isLetter(c)
	case 'c':
		member = c < ' ' || c == 0x7f
	case 'd':
		member = isDigit(c)
	case 'l':
		member = c-'a' < 26
	case 'p':
		member = ' ' < c && c < 0x7f && !isLetter(c) && !isDigit(c)
	case 's':
		member = c == ' ' || '\t' <= c && c <= '\r'
	case 'u':
		member = c-'A' < 26
	case 'w':
		member = isLetter(c) || isDigit(c)
	case 'x':
		member = isDigit(c) || (c|lowerBit)-'a' < 6
	case 'z':
		member = c == 0
	default:
		return c == name
	}
	return member == (name&lowerBit != 0)
}
