package replay

import (
	"bytes"
	"errors"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"stagerun/replay/input"
)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func wantEqual[T any](t *testing.T, want, got T) {
	t.Helper()
	if diff := cmp.Diff(want, got); diff != "" {
		t.Fatalf("(-want +got):\n%s", diff)
	}
}

func wantError(t *testing.T, err error, text string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), text) {
		t.Errorf("got error %v, want %q", err, text)
	}
}

func sampleHeader() Header {
	return Header{
		Rules: 1, Engine: "1.0.0", Platform: "linux/amd64", Title: "螺旋 <&>\n", Entry: "stage.toml",
		Settings: Settings{
			Seed: math.MaxUint64, Difficulty: "hard", From: "boss", Set: []string{"arms=7"}, Invincible: true, Ticks: 900,
			Stage: map[string]float64{"field.width": 384, "player.speed": 0.30000000000000004},
		},
		Parts: []string{"player", "bullets"},
		Files: []File{
			{"empty.lua", []byte{}},
			{"stage.toml", []byte("[[event]]\r\npattern = 'waves/é 1.lua'\r\n")},
			{"waves/é 1.lua", []byte("return function() end\n\x00\xff")},
		},
	}
}

// record streams random ticks, and gives the bytes and what reading them should give.
func record(t testing.TB, header Header, ticks int, seed uint64) ([]byte, *Replay) {
	t.Helper()
	var file bytes.Buffer
	writer, err := NewWriter(&file, header)
	must(t, err)
	want := &Replay{Format: Format, Header: header, End: &End{Outcome: Failed, Hits: 2, Grazes: 30, Score: -1 << 60, Error: "a.lua:1: no\n  tick 9"}}
	random := rand.New(rand.NewPCG(seed, 0))
	parts := make([]uint64, len(header.Parts))
	for tick := 1; tick <= ticks; tick++ {
		keys, hash := input.Keys(random.IntN(128)), random.Uint64()
		for i := range parts {
			parts[i] = random.Uint64()
		}
		must(t, writer.Tick(keys, hash, parts))
		want.Inputs, want.Hashes = append(want.Inputs, keys), append(want.Hashes, uint32(hash))
		if tick%60 == 0 || tick == ticks {
			want.Checkpoints = append(want.Checkpoints, Checkpoint{tick, hash, slices.Clone(parts)})
		}
	}
	// The writer must have its own copy.
	clear(parts)
	must(t, writer.Close(*want.End))
	return file.Bytes(), want
}

func encode(t *testing.T, replay *Replay) []byte {
	t.Helper()
	var file bytes.Buffer
	must(t, replay.Write(&file))
	return file.Bytes()
}

func TestRoundTrip(t *testing.T) {
	for _, ticks := range []int{0, 1, 59, 60, 61, 120, 1000} {
		file, want := record(t, sampleHeader(), ticks, 1)
		got, err := Read(bytes.NewReader(file))
		must(t, err)
		wantEqual(t, want, got)
		wantEqual(t, file, encode(t, got))
	}
}

func TestWriteKeepsAnEdit(t *testing.T) {
	_, edited := record(t, sampleHeader(), 130, 1)
	edited.Inputs[70] ^= input.Left
	edited.Hashes[119]++
	got, err := Read(bytes.NewReader(encode(t, edited)))
	must(t, err)
	wantEqual(t, edited, got)

	edited.End = nil
	got, err = Read(bytes.NewReader(encode(t, edited)))
	if !errors.Is(err, ErrCutShort) {
		t.Errorf("with no end: %v", err)
	}
	wantEqual(t, edited, got)

	edited.Inputs = edited.Inputs[:125]
	wantError(t, edited.Write(io.Discard), "125 inputs with 130 hashes")
	edited.Hashes = edited.Hashes[:125]
	wantError(t, edited.Write(io.Discard), "tick 130 in the place of tick 125")
}

func TestOrderOfFilesDoesNotChangeTheBytes(t *testing.T) {
	header := sampleHeader()
	want, _ := record(t, header, 5, 1)
	slices.Reverse(header.Files)
	got, _ := record(t, header, 5, 1)
	wantEqual(t, want, got)
}

func TestEachSecondIsReadableAtOnce(t *testing.T) {
	var file bytes.Buffer
	writer, err := NewWriter(&file, Header{})
	must(t, err)
	for tick := range 200 {
		got, err := Read(bytes.NewReader(file.Bytes()))
		if !errors.Is(err, ErrCutShort) || len(got.Inputs) != tick/60*60 {
			t.Fatalf("at tick %d: %v", tick, err)
		}
		must(t, writer.Tick(input.Shoot, 1, nil))
	}
}

func TestAMinuteIsUnder32KB(t *testing.T) {
	for _, parts := range []int{8, maxParts} {
		file, _ := record(t, Header{Parts: make([]string, parts)}, 3600, 1)
		if t.Logf("%d parts: %d bytes", parts, len(file)); len(file) >= 32_000 {
			t.Fail()
		}
	}
}

func TestTickDoesNotAllocate(t *testing.T) {
	parts := make([]uint64, maxParts)
	writer, err := NewWriter(io.Discard, Header{Parts: make([]string, maxParts)})
	must(t, err)
	twoSeconds := func() {
		for range 120 {
			must(t, writer.Tick(input.Left, 1, parts))
		}
	}
	wantEqual(t, 0, testing.AllocsPerRun(10, twoSeconds))
}

var errFull = errors.New("disk full")

// hiccup fails once, at the given write.
type hiccup struct{ writesLeft int }

func (h *hiccup) Write(data []byte) (int, error) {
	if h.writesLeft--; h.writesLeft == -1 {
		return 0, errFull
	}
	return len(data), nil
}

func TestEveryFailedWriteIsReportedByClose(t *testing.T) {
	// The start, two whole seconds, the rest and the end.
	for failing := range 5 {
		writer, err := NewWriter(&hiccup{failing}, Header{})
		if err == nil {
			for range 130 {
				_ = writer.Tick(0, 0, nil)
			}
			err = writer.Close(End{Outcome: Cleared})
		}
		if !errors.Is(err, errFull) {
			t.Errorf("write %d: %v", failing, err)
		}
	}
}

func TestWriterRefusesWhatCouldNotBeRead(t *testing.T) {
	_, err := NewWriter(io.Discard, Header{Files: []File{{Path: "/stages/a.lua"}}})
	wantError(t, err, "not a plain relative path")
	_, err = NewWriter(io.Discard, Header{Title: strings.Repeat("x", 5<<20)})
	wantError(t, err, "limit of 4 MB")

	var file bytes.Buffer
	writer, err := NewWriter(&file, Header{})
	must(t, err)
	wantError(t, writer.Tick(128, 0, nil), "not a set of keys")
	wantError(t, writer.Tick(0, 0, []uint64{1}), "1 hashes for 0 parts")
	wantError(t, writer.Close(End{Outcome: "won"}), "unknown outcome")
	must(t, writer.Close(End{Outcome: Failed, Error: strings.Repeat("\x01", 2<<20)}))
	wantError(t, writer.Tick(0, 0, nil), "already ended")
	wantError(t, writer.Close(End{Outcome: Cleared}), "already ended")
	got, err := Read(&file)
	must(t, err)
	wantEqual(t, maxErrorBytes, len(got.End.Error))
}

func TestTwentyFourHoursIsTheLimit(t *testing.T) {
	var file bytes.Buffer
	writer, err := NewWriter(&file, Header{})
	must(t, err)
	for err == nil {
		err = writer.Tick(0, 0, nil)
	}
	wantError(t, err, "24 hours")
	writer.ticks = 0
	must(t, writer.Tick(0, 0, nil))
	must(t, writer.Close(End{Outcome: TickLimit}))
	_, err = Read(&file)
	wantError(t, err, "limit of 24 hours; it holds up to tick 5184000")
}

func BenchmarkWriteMinute(b *testing.B) {
	_, replay := record(b, sampleHeader(), 3600, 1)
	for b.Loop() {
		must(b, replay.Write(io.Discard))
	}
}
