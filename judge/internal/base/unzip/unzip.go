// Package unzip unpacks a zip file that may be hostile: nothing lands outside its folder, and its size is bounded.
package unzip

import (
	"archive/zip"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/units"
)

const (
	maxUnpacked = 2 * units.GiB
	maxEntries  = 200_000
)

var errZipTooLarge = fmt.Errorf("the zip unpacks to more than the limit of %v, or of %d files",
	maxUnpacked, maxEntries)

// IsZip reports whether a file begins as a zip does, or is named as one.
func IsZip(path string) bool {
	magic, _ := files.Head(path, 4) // whoever opens it reports the error
	return string(magic) == "PK\x03\x04" || string(magic) == "PK\x05\x06" ||
		magic != nil && filepath.Ext(path) == ".zip"
}

// Into unpacks the zip at path into dir, which it makes.
func Into(ctx context.Context, dir, path string) error {
	archive, err := zip.OpenReader(path)
	if err != nil {
		return err
	}
	defer archive.Close()
	var total uint64 // the reader holds each entry to its declared size
	for _, entry := range archive.File {
		total += min(entry.UncompressedSize64, uint64(maxUnpacked)+1)
		if total > uint64(maxUnpacked) || len(archive.File) > maxEntries {
			return errZipTooLarge
		}
		entry.Name = strings.ReplaceAll(entry.Name, `\`, "/")
		if !filepath.IsLocal(entry.Name) {
			return fmt.Errorf("the zip entry %q leads outside its folder", entry.Name)
		}
	}
	if err := os.Mkdir(dir, 0o700); err != nil {
		return err
	}
	root, err := os.OpenRoot(dir) // nothing written through it can escape, even by a symlink
	if err != nil {
		return err
	}
	defer root.Close()
	for _, entry := range archive.File {
		if err := ctx.Err(); err != nil {
			return err
		}
		if err := unpack(ctx, root, entry); err != nil {
			return fmt.Errorf("the zip entry %q: %w", entry.Name, err)
		}
	}
	return checkLinks(root, archive.File)
}

func unpack(ctx context.Context, root *os.Root, entry *zip.File) error {
	if entry.Mode().IsDir() || strings.HasSuffix(entry.Name, "/") {
		return root.MkdirAll(filepath.Clean(entry.Name), 0o777)
	}
	if err := root.MkdirAll(filepath.Dir(entry.Name), 0o777); err != nil {
		return err
	}
	content, err := entry.Open()
	if err != nil {
		return err
	}
	defer content.Close()
	if entry.Mode()&fs.ModeSymlink != 0 {
		target, err := io.ReadAll(io.LimitReader(content, 4096))
		if err != nil {
			return err
		}
		return root.Symlink(string(target), entry.Name)
	}
	f, err := root.OpenFile(entry.Name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	defer context.AfterFunc(ctx, func() { _ = f.Close() })() // that ends the copy of a huge entry
	_, err = io.Copy(f, content)
	return errors.Join(ctx.Err(), err, f.Close())
}

// checkLinks refuses symlinks that lead out of the zip, or that multiply its size past the limit.
func checkLinks(root *os.Root, entries []*zip.File) error {
	linked := false
	for _, entry := range entries {
		if entry.Mode()&fs.ModeSymlink != 0 {
			if _, err := root.Stat(entry.Name); err != nil && !errors.Is(err, fs.ErrNotExist) {
				return fmt.Errorf("the zip entry %q is a link that leads outside its folder", entry.Name)
			}
			linked = true
		}
	}
	if !linked {
		return nil
	}
	names, err := files.List(root.Name())
	var total units.Size
	for _, name := range names {
		if info, err := root.Stat(name); err == nil {
			total += units.Size(info.Size())
		}
	}
	if total > maxUnpacked {
		return errZipTooLarge
	}
	return err
}
