package dataset

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"
	"unicode/utf8"
	"unsafe"

	"golang.org/x/sync/errgroup"
	"golang.org/x/text/encoding/htmlindex"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/svmlab/svmlab/data"
	"github.com/svmlab/svmlab/experiments/internal/config"
)

// read calls use with the file's content, unpacked if it is gzip, and hashes that content meanwhile.
// The content may be a mapping of the file that ends with the call: use must copy whatever it keeps.
// A hash other than the wanted one, if that is given, is reported ahead of any error from use.
func (at Location) read(ctx context.Context, limit int64, wanted string, use func(content []byte) error) (hash string, err error) {
	raw, release, err := at.open(ctx, limit)
	if err == nil {
		err = guard(func() error {
			content, err := unpack(ctx, raw, limit)
			if err != nil {
				return err
			}
			var hashing errgroup.Group
			hashing.Go(func() error { return guard(func() error { hash = hashOf(content); return nil }) })
			useErr := guard(func() error { return use(content) })
			if err := hashing.Wait(); err != nil {
				return err
			}
			if wanted != "" && !strings.EqualFold(wanted, hash) && !strings.EqualFold(wanted, hashOf(raw)) {
				return fmt.Errorf("its SHA-256 is %s, but the config expects %s; replace the file or correct sha256", hash, wanted)
			}
			return useErr
		})
		release()
	}
	_, inFile := errors.AsType[*config.Error](err)
	_, inConfig := errors.AsType[*settingError](err)
	if err == nil || inFile || inConfig {
		return hash, err
	}
	if ctx.Err() != nil {
		return "", ctx.Err()
	}
	return "", config.FileError(at.Path, err)
}

func (at Location) open(ctx context.Context, limit int64) (raw []byte, release func(), err error) {
	if at.Embedded {
		raw, err = data.Files.ReadFile(at.Path)
		return raw, func() {}, err
	}
	file, err := os.Open(at.Path)
	if err != nil {
		return nil, nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	info, err := file.Stat()
	if err != nil {
		return nil, nil, err
	}
	if info.Size() > limit {
		return nil, nil, tooLarge(limit)
	}
	if raw, release, ok := mapFile(file, info.Size()); ok {
		return raw, release, nil
	}
	raw, err = readAll(ctx, file, info.Size(), limit)
	return raw, func() {}, err
}

func tooLarge(limit int64) error {
	return fmt.Errorf("the file is larger than the limit of %d MiB", limit>>20)
}

// readAll reads up to limit bytes, of which there are probably size.
func readAll(ctx context.Context, r io.Reader, size, limit int64) ([]byte, error) {
	const step = 16 << 20 // between looks at the context
	buffer := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	for ctx.Err() == nil {
		n, err := buffer.ReadFrom(io.LimitReader(r, step))
		switch content := buffer.Bytes(); {
		case err != nil:
			return nil, err
		case int64(len(content)) > limit:
			return nil, tooLarge(limit)
		case n < step:
			return content, nil
		case bytes.Count(content[len(content)-step:], []byte{0}) == step:
			return nil, errors.New("the file holds a long run of zero bytes, not text")
		}
	}
	return nil, ctx.Err()
}

func unpack(ctx context.Context, raw []byte, limit int64) ([]byte, error) {
	if !bytes.HasPrefix(raw, []byte("\x1f\x8b")) {
		return raw, nil
	}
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

// guard turns the fault of reading a mapped file that has since shrunk into an error.
func guard(work func() error) (err error) {
	defer debug.SetPanicOnFault(debug.SetPanicOnFault(true))
	defer func() {
		switch fault := recover().(type) {
		case nil:
		case interface{ Addr() uintptr }:
			err = errors.New("the file changed while it was being read")
		default:
			panic(fault)
		}
	}()
	return work()
}

// textOf returns content as UTF-8 whose lines all end in \n or \r\n. It shares the bytes where it can.
func textOf(content []byte, encodingName string) (text string, err error) {
	if len(content) > 0 && (content[0] >= utf8.RuneSelf || encodingName != "") { // no byte-order mark starts in ASCII
		encoding := unicode.UTF8
		if encodingName != "" {
			if encoding, err = htmlindex.Get(encodingName); err != nil {
				return "", err
			}
		}
		if content, _, err = transform.Bytes(unicode.BOMOverride(encoding.NewDecoder()), content); err != nil {
			return "", err
		}
	}
	text = unsafe.String(unsafe.SliceData(content), len(content))
	if head := strings.TrimSuffix(text[:min(len(text), 1<<20)], "\r"); strings.Count(head, "\r") > strings.Count(head, "\r\n") {
		text = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(text)
	}
	if head := text[:min(len(text), 512)]; strings.Count(head, "\x00") > 3 || strings.HasPrefix(head, "PK\x03\x04") {
		return "", errors.New("this is not plain text; save a workbook as CSV, unpack an archive, or set data.encoding for UTF-16 with no byte-order mark")
	}
	return text, nil
}
