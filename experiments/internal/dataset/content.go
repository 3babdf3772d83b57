package dataset

import (
	"bytes"
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"runtime"
	"strings"
	"sync"

	"github.com/svmlab/svmlab/data"
	"github.com/svmlab/svmlab/experiments/internal/fault"
	"github.com/svmlab/svmlab/experiments/internal/table"
	"github.com/svmlab/svmlab/internal/memory"
)

// ReadFile returns the bytes of a file that is not a table, such as a picture, found as by Locate
// and checked against its hash. A file of more than limit bytes is an error.
func ReadFile(source Source, limit int64) (raw []byte, err error) {
	at, err := Locate(source)
	if err != nil {
		return nil, err
	}
	_, err = at.read(context.Background(), limit, source.SHA256, func(content []byte) error {
		raw = content
		return nil
	})
	return raw, err
}

// Verify returns an error unless the file has the given SHA-256, as it is or once unpacked.
func (at Location) Verify(ctx context.Context, wanted string) error {
	_, err := at.read(ctx, MaxBytes, wanted, func([]byte) error { return nil })
	return err
}

// read calls use with the file's content, unpacked if it is gzip, and hashes that content meanwhile.
// A hash other than the wanted one, if that is given, is reported ahead of any error from use.
func (at Location) read(ctx context.Context, limit int64, wanted string, use func([]byte) error) (string, error) {
	raw, err := at.bytes(ctx, limit)
	content := raw
	if err == nil && bytes.HasPrefix(raw, []byte("\x1f\x8b")) {
		content, err = unpack(ctx, raw, min(limit, table.UnpackedLimit(len(raw))))
	}
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	if err != nil {
		return "", fault.Unreadable(at.Path, err)
	}
	// Left to itself, the collector would let the solver's memory pile up beside a large file's text.
	const large = 8 << 20
	if len(content) > large {
		defer runtime.GC()
	}
	var hash string
	var hashing sync.WaitGroup
	hashing.Go(func() { hash = hashOf(content) })
	err = use(content)
	hashing.Wait()
	if wanted != "" && !strings.EqualFold(wanted, hash) && !strings.EqualFold(wanted, hashOf(raw)) {
		return "", fault.In(at.Path, 0,
			"its SHA-256 is %s, but the config expects %s; replace the file or correct the hash",
			hash, wanted)
	}
	return hash, err
}

func hashOf(content []byte) string {
	sum := sha256.Sum256(content)
	return hex.EncodeToString(sum[:])
}

func (at Location) bytes(ctx context.Context, limit int64) ([]byte, error) {
	if at.Embedded {
		return data.Files.ReadFile(at.Path)
	}
	file, err := os.Open(at.Path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	info, err := file.Stat()
	if err != nil {
		return nil, err
	}
	if info.Mode()&fs.ModeDevice != 0 {
		return nil, errors.New("this is a device, not a file")
	}
	return readAll(ctx, file, info.Size(), limit)
}

func unpack(ctx context.Context, raw []byte, limit int64) ([]byte, error) {
	reader, err := gzip.NewReader(bytes.NewReader(raw))
	if err == nil {
		// The last four bytes give the size, unless the file is damaged; text seldom packs better than 30 to 1.
		size := min(int64(binary.LittleEndian.Uint32(raw[len(raw)-4:])), 30*int64(len(raw)), limit)
		raw, err = readAll(ctx, reader, size, limit)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot unpack this gzip file: %w", err)
	}
	return raw, nil
}

// readAll reads up to limit bytes, of which there are probably size.
func readAll(ctx context.Context, r io.Reader, size, limit int64) ([]byte, error) {
	const step = 16 << 20 // between looks at the context
	tooLarge := fmt.Errorf("the file is larger than the limit of %d MiB", limit>>20)
	if size > limit {
		return nil, tooLarge
	}
	buffer := bytes.NewBuffer(memory.Make[byte](int(size) + bytes.MinRead)[:0])
	for ctx.Err() == nil {
		n, err := buffer.ReadFrom(io.LimitReader(r, step))
		switch {
		case err != nil:
			return nil, err
		case int64(buffer.Len()) > limit:
			return nil, tooLarge
		case n < step:
			return buffer.Bytes(), nil
		}
	}
	return nil, ctx.Err()
}
