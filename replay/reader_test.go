package replay

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"runtime"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

// wantFault reads a file that must fail in one way only, and may give nothing but the start of whole.
func wantFault(t *testing.T, label string, file []byte, fault error, whole *Replay) *Replay {
	t.Helper()
	got, err := Read(bytes.NewReader(file))
	for _, kind := range []error{ErrNotReplay, ErrNewer, ErrDamaged, ErrCutShort} {
		if errors.Is(err, kind) != errors.Is(fault, kind) {
			t.Fatalf("%s: got %v, want %v", label, err, fault)
		}
	}
	if got != nil && whole != nil {
		held := len(got.Inputs)
		if !slices.Equal(got.Inputs, whole.Inputs[:held]) || !slices.Equal(got.Hashes, whole.Hashes[:held]) || got.Title != whole.Title {
			t.Fatalf("%s: what was read is not the start of the replay", label)
		}
	}
	return got
}

// split gives the preamble and then each block.
func split(file []byte) [][]byte {
	var pieces [][]byte
	for size := len(signature) + 8; ; size = 13 + int(le.Uint32(file[1:])) {
		if pieces, file = append(pieces, file[:size]), file[size:]; len(file) == 0 {
			return pieces
		}
	}
}

func TestEveryTruncationIsCutShort(t *testing.T) {
	file, whole := record(t, sampleHeader(), 130, 1)
	length := 0
	// The ticks that hold while each of the preamble, H, S, three T and E is unfinished.
	for i, want := range []int{-1, -1, -1, 0, 60, 120, 130} {
		for range split(file)[i] {
			held := -1
			if got := wantFault(t, fmt.Sprint(length, " bytes"), file[:length], ErrCutShort, whole); got != nil {
				held = len(got.Inputs)
			}
			wantEqual(t, want, held)
			length++
		}
	}
	wantEqual(t, len(file), length)
}

func TestEveryChangedByteIsDamage(t *testing.T) {
	file, whole := record(t, sampleHeader(), 130, 1)
	for at := range file {
		for _, mask := range []byte{1, 2, 4, 8, 16, 32, 64, 128, 255} {
			file[at] ^= mask
			wantFault(t, fmt.Sprintf("byte %d ^ %d", at, mask), file, ErrDamaged, whole)
			file[at] ^= mask
		}
	}
}

func TestBlocksCannotBeMoved(t *testing.T) {
	file, whole := record(t, sampleHeader(), 240, 1)
	otherFile, _ := record(t, sampleHeader(), 240, 2)
	blocks, other := split(file), split(otherFile)
	for i := 1; i < len(blocks)-1; i++ {
		before, after := slices.Concat(blocks[:i]...), slices.Concat(blocks[i+2:]...)
		wantFault(t, "dropped", slices.Concat(before, blocks[i+1], after), ErrDamaged, whole)
		wantFault(t, "doubled", slices.Concat(before, blocks[i], blocks[i], blocks[i+1], after), ErrDamaged, whole)
		wantFault(t, "swapped", slices.Concat(before, blocks[i+1], blocks[i], after), ErrDamaged, whole)
		if i >= 3 {
			wantFault(t, "spliced", slices.Concat(before, blocks[i], slices.Concat(other[i+1:]...)), ErrDamaged, whole)
		}
	}
	wantEqual(t, whole, wantFault(t, "extended", append(file, '\n'), ErrDamaged, whole))
}

func TestOtherFilesAreNamed(t *testing.T) {
	data, _ := record(t, sampleHeader(), 130, 1)
	file := string(data)
	var newer blockWriter
	newer.addPreamble(Format + 1)
	for _, test := range []struct {
		file  string
		fault error
		text  string
	}{
		{"", ErrCutShort, "empty"},
		{"x", ErrNotReplay, "not a replay"},
		{"[[event]]\npattern = 'a.lua'\n", ErrNotReplay, "not a replay"},
		{"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR", ErrNotReplay, "not a replay"},
		{"version https://git-lfs.github.com/spec/v1\n", ErrNotReplay, "git lfs pull"},
		{strings.ReplaceAll(file, "\r\n", "\n"), ErrDamaged, "line endings"},
		{strings.ReplaceAll(file, "\n", "\r\n"), ErrDamaged, "line endings"},
		{strings.NewReplacer("\r\n", "\r\n", "\n", "\r\n").Replace(file), ErrDamaged, "line endings"},
		{string(newer.pending) + "anything", ErrNewer, "format 2 and this version reads up to format 1"},
	} {
		wantFault(t, test.text, []byte(test.file), test.fault, nil)
		_, err := Read(strings.NewReader(test.file))
		wantError(t, err, test.text)
	}
}

func TestFailedReadIsNotTheFilesFault(t *testing.T) {
	file, whole := record(t, sampleHeader(), 130, 1)
	got, err := Read(iotest.OneByteReader(bytes.NewReader(file)))
	must(t, err)
	wantEqual(t, whole, got)
	for _, length := range []int{0, 30, len(file) - 1, len(file)} {
		_, err := Read(io.MultiReader(bytes.NewReader(file[:length]), iotest.ErrReader(errFull)))
		if !errors.Is(err, errFull) || errors.Is(err, ErrCutShort) {
			t.Errorf("after %d bytes: %v", length, err)
		}
	}
}

// forge gives a file with right checks around any content. Each block starts with its kind.
func forge(blocks ...string) []byte {
	var file blockWriter
	file.addPreamble(Format)
	for _, block := range blocks {
		file.add(block[0], []byte(block[1:]))
	}
	return file.pending
}

func sources(text string) string {
	return "S" + string(pack([]File{{Data: []byte(text)}}))
}

func listing(paths ...string) string {
	return `H{"files":[{"path":"` + strings.Join(paths, `"},{"path":"`) + `"}]}`
}

func TestWellCheckedNonsenseIsDamage(t *testing.T) {
	none, end := sources(""), `E{"outcome":"cleared"}`
	oneTick := "T" + strings.Repeat("\x00", 13)
	_, err := Read(bytes.NewReader(forge(`H{"later":1}`, none, oneTick, end)))
	must(t, err)

	for _, test := range []struct {
		text   string
		blocks []string
	}{
		{"in its header", []string{"H{"}},
		{"in its header", []string{"H" + strings.Repeat("[", 1<<20)}},
		{"out of place", []string{none}},
		{"out of place", []string{"H{}", none, "X"}},
		{"tick limit of -1", []string{`H{"settings":{"ticks":-1}}`}},
		{"25 parts", []string{`H{"parts":[` + strings.Repeat(`"",`, 24) + `""]}`}},
		{"10001 source files", []string{listing(make([]string, 10_001)...)}},
		{"there twice", []string{listing("a", "b", "a")}},
		{"both a file and a folder", []string{listing("a/b/c", "a/b")}},
		{"limit of 128 MB", []string{`H{"files":[{"path":"a","size":-1}]}`}},
		{"limit of 128 MB", []string{`H{"files":[{"path":"a","size":99000000},{"path":"b","size":99000000}]}`}},
		{"do not unpack", []string{`H{"files":[{"path":"a","size":2}]}`, sources("1")}},
		{"do not unpack", []string{`H{"files":[{"path":"a","size":2}]}`, sources("123")}},
		{"do not unpack", []string{"H{}", none + "x"}},
		{"cannot have 8 bytes", []string{"H{}", none, oneTick[:9]}},
		{"cannot have 14 bytes", []string{"H{}", none, oneTick + "x"}},
		{"cannot have 313 bytes", []string{"H{}", none, "T" + strings.Repeat("\x00", 313)}},
		{"ticks follow", []string{"H{}", none, oneTick, oneTick}},
		{"not a set of keys", []string{"H{}", none, "T\x80" + oneTick[2:]}},
		{`unknown outcome "\x1b[2J"`, []string{"H{}", none, `E{"outcome":"\u001b[2J"}`}},
		{"not counts", []string{"H{}", none, `E{"outcome":"cleared","hits":-1}`}},
	} {
		_, err := Read(bytes.NewReader(forge(test.blocks...)))
		wantError(t, err, test.text)
		wantFault(t, test.text, forge(test.blocks...), ErrDamaged, nil)
	}
	for _, path := range []string{"", ".", "..", "../a", "a/../../b", "/a", "a//b", "a/", `..\\a`, "C:a", "C:/a", `a\u0000`, `a\n`, strings.Repeat("a", 1025)} {
		_, err := Read(bytes.NewReader(forge(listing(path), none, end)))
		wantError(t, err, "not a plain relative path")
	}
}

func TestClaimedSizesAreNotAllocated(t *testing.T) {
	claim := func(size uint32) []byte {
		var file blockWriter
		file.addPreamble(Format)
		file.add(headerBlock, []byte("{}"))
		start := len(file.pending)
		file.pending = le.AppendUint32(append(file.pending, sourcesBlock), size)
		file.seal(start)
		return file.pending
	}
	for _, test := range []struct {
		label string
		file  []byte
		fault error
	}{
		{"a long block that is not there", claim(100 << 20), ErrCutShort},
		{"a block past the limit", claim(1<<32 - 1), ErrDamaged},
		{"a large file that is not there", forge(`H{"files":[{"path":"a","size":100000000}]}`, sources("")), ErrDamaged},
		{"sources that unpack to far more", forge("H{}", sources(strings.Repeat("0", 16<<20))), ErrDamaged},
	} {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		wantFault(t, test.label, test.file, test.fault, nil)
		runtime.ReadMemStats(&after)
		if used := after.TotalAlloc - before.TotalAlloc; used > 1<<20 {
			t.Errorf("%s: allocated %d bytes", test.label, used)
		}
	}
}

func checkRead(t *testing.T, file []byte) {
	first, err := Read(bytes.NewReader(file))
	if err != nil {
		if !errors.Is(err, ErrNotReplay) && !errors.Is(err, ErrNewer) && !errors.Is(err, ErrDamaged) && !errors.Is(err, ErrCutShort) {
			t.Fatalf("an error of no kind: %v", err)
		}
		return
	}
	second, err := Read(bytes.NewReader(encode(t, first)))
	must(t, err)
	wantEqual(t, first.Inputs, second.Inputs)
	wantEqual(t, first.Hashes, second.Hashes)
	wantEqual(t, first.Checkpoints, second.Checkpoints)
}

func FuzzRead(f *testing.F) {
	file, _ := record(f, sampleHeader(), 70, 1)
	f.Add(file)
	f.Fuzz(checkRead)
}

// FuzzBlocks gets past the checksums, which stop nearly all of FuzzRead's files.
func FuzzBlocks(f *testing.F) {
	file, _ := record(f, sampleHeader(), 3, 1)
	body := func(i int) string { block := split(file)[i]; return string(block[9 : len(block)-4]) }
	f.Add(body(1), body(2), body(3), body(4))
	f.Fuzz(func(t *testing.T, header, sources, ticks, end string) {
		checkRead(t, forge("H"+header, "S"+sources, "T"+ticks, "E"+end))
	})
}

func BenchmarkReadMinute(b *testing.B) {
	file, _ := record(b, sampleHeader(), 3600, 1)
	for b.Loop() {
		_, err := Read(bytes.NewReader(file))
		must(b, err)
	}
}
