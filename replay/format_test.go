package replay

import (
	"bytes"
	"compress/flate"
	"encoding/binary"
	"encoding/json"
	"hash/crc32"
	"io"
	"testing"

	"stagerun/replay/input"
)

// TestReaderFromTheManual reads a replay as docs/replay-format.md says to, with none of the package's code or constants.
// It fails if the format drifts.
func TestReaderFromTheManual(t *testing.T) {
	rest, want := record(t, sampleHeader(), 130, 1)
	var pieces []byte
	piece := func(size int) []byte {
		data := rest[:size]
		pieces = append(pieces, data...)
		wantEqual(t, crc32.ChecksumIEEE(pieces), binary.LittleEndian.Uint32(rest[size:]))
		rest = rest[size+4:]
		return data
	}
	block := func(kind byte) []byte {
		head := piece(5)
		wantEqual(t, kind, head[0])
		return piece(int(binary.LittleEndian.Uint32(head[1:])))
	}
	wantJSON := func(text string, body []byte) {
		var want, got any
		must(t, json.Unmarshal([]byte(text), &want))
		must(t, json.Unmarshal(body, &got))
		wantEqual(t, want, got)
	}

	wantEqual(t, "\x89stagerun\r\n\x1a\n\x01\x00\x00\x00", string(piece(17)))
	wantJSON(`{"rules": 1, "engine": "1.0.0", "platform": "linux/amd64", "title": "螺旋 <&>\n", "entry": "stage.toml",
		"settings": {"seed": "18446744073709551615", "difficulty": "hard", "from": "boss", "set": ["arms=7"], "invincible": true,
			"ticks": 900, "stage": {"field.width": 384, "player.speed": 0.30000000000000004}},
		"parts": ["player", "bullets"],
		"files": [{"path": "empty.lua", "size": 0}, {"path": "stage.toml", "size": 39}, {"path": "waves/é 1.lua", "size": 24}]}`, block('H'))

	sources, err := io.ReadAll(flate.NewReader(bytes.NewReader(block('S'))))
	must(t, err)
	wantEqual(t, string(want.Files[1].Data)+string(want.Files[2].Data), string(sources))

	tick := 0
	for _, checkpoint := range want.Checkpoints {
		body := block('T')
		for range (len(body) - 8 - 8*2) / 5 {
			wantEqual(t, byte(want.Inputs[tick]), body[0])
			wantEqual(t, want.Hashes[tick], binary.LittleEndian.Uint32(body[1:]))
			tick, body = tick+1, body[5:]
		}
		full := make([]uint64, 3)
		must(t, binary.Read(bytes.NewReader(body), binary.LittleEndian, full))
		wantEqual(t, checkpoint, Checkpoint{tick, full[0], full[1:]})
	}

	wantJSON(`{"outcome": "error", "hits": 2, "grazes": 30, "score": -1152921504606846976, "error": "a.lua:1: no\n  tick 9"}`, block('E'))
	wantEqual(t, 0, len(rest))
	wantEqual(t, []input.Keys{1, 2, 4, 8, 16, 32, 64}, []input.Keys{input.Left, input.Right, input.Up, input.Down, input.Focus, input.Shoot, input.Bomb})
}
