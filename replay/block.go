package replay

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
)

// The line breaks in the signature show up a transfer in text mode.
const signature = "\x89stagerun\r\n\x1a\n"

// The kinds of block, in the order that they appear.
const (
	headerBlock  = 'H'
	sourcesBlock = 'S'
	ticksBlock   = 'T'
	endBlock     = 'E'
)

const (
	ticksPerBlock = 60
	// A tick is one byte of input and four of hash.
	tickBytes = 5
	// A block's head is its kind and the length of its body.
	headBytes  = 5
	checkBytes = 4
)

var le = binary.LittleEndian

// bodyLimit is the longest body of a kind of block.
func bodyLimit(kind byte) int {
	switch kind {
	case headerBlock:
		return 4 << 20
	case sourcesBlock:
		// Deflate makes incompressible data slightly longer.
		return maxSourceBytes + 1<<20
	case ticksBlock:
		return ticksPerBlock*tickBytes + checkpointBytes(maxParts)
	default:
		return 1 << 20
	}
}

func checkpointBytes(parts int) int {
	return 8 * (1 + parts)
}

// blockWriter follows each piece with the CRC of all pieces so far, which ties a block to its place in one file.
// The checks themselves are left out: a CRC that takes in its own value forgets what came before.
type blockWriter struct {
	out     io.Writer
	crc     uint32
	pending []byte
	err     error
}

// seal appends the check for what is pending from start on.
func (w *blockWriter) seal(start int) {
	w.crc = crc32.Update(w.crc, crc32.IEEETable, w.pending[start:])
	w.pending = le.AppendUint32(w.pending, w.crc)
}

func (w *blockWriter) addPreamble(format uint32) {
	w.pending = le.AppendUint32(append(w.pending, signature...), format)
	w.seal(0)
}

// add queues a block. Its head has a check of its own, so that a damaged length is not taken for a short file.
func (w *blockWriter) add(kind byte, body []byte) {
	start := len(w.pending)
	w.pending = le.AppendUint32(append(w.pending, kind), uint32(len(body)))
	w.seal(start)
	start = len(w.pending)
	w.pending = append(w.pending, body...)
	w.seal(start)
}

// flush writes what is queued in one call. After a failure nothing more is written, as it would follow a gap.
func (w *blockWriter) flush() error {
	if w.err == nil {
		_, w.err = w.out.Write(w.pending)
	}
	w.pending = w.pending[:0]
	return w.err
}

type blockReader struct {
	in     io.Reader
	crc    uint32
	offset int64
	buffer bytes.Buffer
}

// piece reads size bytes and their check. They are valid until the next call.
func (r *blockReader) piece(size int) ([]byte, error) {
	// The buffer grows only as bytes arrive, whatever size the file claims.
	r.buffer.Reset()
	if _, err := io.CopyN(&r.buffer, r.in, int64(size+checkBytes)); errors.Is(err, io.EOF) {
		return nil, ErrCutShort
	} else if err != nil {
		return nil, err
	}
	data, check := r.buffer.Bytes()[:size], r.buffer.Bytes()[size:]
	r.crc = crc32.Update(r.crc, crc32.IEEETable, data)
	start := r.offset
	r.offset += int64(size + checkBytes)
	if r.crc != le.Uint32(check) {
		return nil, damaged("bytes %d to %d fail their checksum", start, r.offset-1)
	}
	return data, nil
}

// next reads a block of one of the given kinds.
func (r *blockReader) next(kinds ...byte) (kind byte, body []byte, err error) {
	start := r.offset
	head, err := r.piece(headBytes)
	if err != nil {
		return 0, nil, err
	}
	kind, size := head[0], le.Uint32(head[1:])
	if bytes.IndexByte(kinds, kind) < 0 {
		return 0, nil, damaged("a block of kind %q is out of place at byte %d", kind, start)
	}
	if limit := bodyLimit(kind); size > uint32(limit) {
		return 0, nil, damaged("the block at byte %d claims %d bytes; the limit is %d", start, size, limit)
	}
	body, err = r.piece(int(size))
	return kind, body, err
}

func damaged(format string, args ...any) error {
	return fmt.Errorf("%w: %s", ErrDamaged, fmt.Sprintf(format, args...))
}
