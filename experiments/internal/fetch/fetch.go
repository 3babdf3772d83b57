// Package fetch downloads a file that is known by its address and its SHA-256.
// It is the only code that uses the network.
package fetch

import (
	"compress/gzip"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/svmlab/svmlab/internal/atomicfile"
)

// Source is a file to download.
type Source struct {
	File   string // its path in the folder
	URL    string
	SHA256 string // of the file as it is served or, if that is gzip, once unpacked
}

// Downloader saves files in one folder, and never outside it, whatever their names or the links in it.
type Downloader struct {
	Dir      string
	MaxBytes int64
	Progress func(done, total int64) // optional; total is -1 if the server does not say
}

// Get downloads source.URL to source.File in the folder. The file appears only once its hash is right.
func (d Downloader) Get(ctx context.Context, source Source) (err error) {
	if !filepath.IsLocal(source.File) {
		return fmt.Errorf("%q is not a path inside %s", source.File, d.Dir)
	}
	response, err := d.request(ctx, source.URL)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }() // it was only read
	undo, err := makeFolder(d.Dir)
	if err != nil {
		return err
	}
	err = d.save(response, source)
	if err != nil {
		undo()
	}
	return err
}

func (d Downloader) request(ctx context.Context, address string) (*http.Response, error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, address, nil)
	if err != nil {
		return nil, err
	}
	// Otherwise a .gz file that is served as "Content-Encoding: gzip" would arrive unpacked, with another hash.
	request.Header.Set("Accept-Encoding", "identity")
	response, err := http.DefaultClient.Do(request)
	switch {
	case err != nil:
		return nil, err
	case response.StatusCode != http.StatusOK:
		err = fmt.Errorf("%s answered %s", address, response.Status)
	case response.ContentLength > d.MaxBytes:
		err = d.tooLarge()
	default:
		return response, nil
	}
	return nil, errors.Join(err, response.Body.Close())
}

func (d Downloader) tooLarge() error {
	return fmt.Errorf("the file is larger than the limit of %d bytes", d.MaxBytes)
}

// makeFolder creates dir, and returns a function that removes the levels it created if they are still empty.
func makeFolder(dir string) (undo func(), err error) {
	var created []string
	for level := dir; level != filepath.Dir(level); level = filepath.Dir(level) {
		if _, err := os.Lstat(level); err == nil {
			break
		}
		created = append(created, level)
	}
	return func() {
		for _, level := range created {
			_ = os.Remove(level) // fails, rightly, if another download has put a file there
		}
	}, os.MkdirAll(dir, 0o777)
}

func (d Downloader) save(response *http.Response, source Source) (err error) {
	root, err := os.OpenRoot(d.Dir)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, root.Close()) }()
	atomicfile.Clean(d.Dir)
	defer atomicfile.Hold(d.Dir)()
	partial := atomicfile.TempName()
	file, err := root.Create(partial)
	if err != nil {
		return err
	}
	err = errors.Join(d.copy(file, response, source.SHA256), file.Close())
	if err == nil {
		err = root.MkdirAll(filepath.Dir(source.File), 0o777)
	}
	if err == nil {
		err = root.Rename(partial, source.File)
	}
	if err != nil {
		return errors.Join(err, root.Remove(partial))
	}
	return nil
}

func (d Downloader) copy(file *os.File, response *http.Response, wanted string) error {
	hash, counter := sha256.New(), &counter{total: response.ContentLength, report: d.Progress}
	size, err := io.Copy(io.MultiWriter(file, hash, counter), io.LimitReader(response.Body, d.MaxBytes+1))
	got := hex.EncodeToString(hash.Sum(nil))
	isWanted := func(sum string) bool { return strings.EqualFold(sum, wanted) }
	switch {
	case err != nil:
		return fmt.Errorf("the transfer broke off after %d bytes: %w", size, err)
	case size > d.MaxBytes:
		return d.tooLarge()
	case !isWanted(got) && !isWanted(d.unpackedHash(io.NewSectionReader(file, 0, size))):
		return fmt.Errorf("the download's SHA-256 is %s, not the expected %s; nothing was saved", got, wanted)
	}
	return nil
}

// unpackedHash returns the SHA-256 of what a gzip file holds, or "" if it is not one that unpacks within the limit.
func (d Downloader) unpackedHash(file io.Reader) string {
	content, err := gzip.NewReader(file)
	if err != nil {
		return ""
	}
	hash := sha256.New()
	size, err := io.Copy(hash, io.LimitReader(content, d.MaxBytes+1))
	if err != nil || size > d.MaxBytes {
		return ""
	}
	return hex.EncodeToString(hash.Sum(nil))
}

// counter reports the bytes written to it.
type counter struct {
	done, total int64
	report      func(done, total int64)
}

func (c *counter) Write(p []byte) (int, error) {
	c.done += int64(len(p))
	if c.report != nil {
		c.report(c.done, c.total)
	}
	return len(p), nil
}
