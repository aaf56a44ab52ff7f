// Package reportfile writes the reports that flags such as --junit ask for, and
// never lets one replace a user's own file or outlive the run that it describes.
package reportfile

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"cpjudge/judge"
	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/ui/page"
	"cpjudge/judge/internal/ui/present"
)

// A Kind is a format in which a flag writes to a file.
type Kind struct {
	Flag, name string
	newReport  func() Report
	isOurs     func(io.Reader) bool
}

// A Report is the content of a file.
type Report interface {
	Add(source string, r judge.Result)
	Reader() (io.Reader, error)
	Close()
}

// The kinds of report.
var (
	JUnit = Kind{"junit", "a JUnit", func() Report { return present.NewJUnit() }, present.IsJUnit}
	CSV   = Kind{"csv", "a CSV", func() Report { return present.NewCSV() }, present.IsCSV}
	HTML  = Kind{"html", "an HTML", func() Report { return page.New("No result", nil, nil, 1) }, page.IsOurs}
)

// A File is the value of --junit, --csv or --html. It is checked and prepared before
// judging, and written after. It replaces only an empty file or an earlier report.
type File struct {
	Kind
	Path    string   // empty if the flag was not given
	inputs  []string // what the command reads
	written bool
}

// Set takes the value of the flag.
func (f *File) Set(path string) error {
	if strings.HasPrefix(path, "-") {
		return fmt.Errorf("want a FILE; write ./%s if that is its name", path)
	}
	f.Path = path
	return nil
}

func (f *File) String() string { return f.Path }

// Type names the value in the help.
func (*File) Type() string { return "FILE" }

func (f *File) wrap(err error) error {
	if err == nil {
		return nil
	}
	return text.PathError("--"+f.Flag+" "+f.Path, err)
}

// A place is what a report's path leads to.
type place struct {
	path     string // without symlinks, unless it is a stream's
	occupant occupant
}

type occupant uint8

const (
	nothing occupant = iota
	emptyFile
	earlierReport
	stream // a device, a FIFO or a descriptor of ours, which is written to and never replaced
)

// check returns the report's place, or why it must not go there. It changes nothing.
func (f *File) check() (place, error) {
	if isStream(f.Path) {
		return place{f.Path, stream}, nil
	}
	path, err := files.Resolve(f.Path)
	if err != nil {
		return place{}, err
	}
	at := place{path, nothing}
	info, err := os.Stat(path)
	switch {
	case strings.HasSuffix(f.Path, "/") || err == nil && info.IsDir():
		return place{}, errors.New("it names a folder, not a file")
	case errors.Is(err, fs.ErrNotExist):
	case err != nil:
		return place{}, err
	case !info.Mode().IsRegular():
		return place{}, errors.New("it is not an ordinary file")
	case info.Size() == 0:
		at.occupant = emptyFile
	default:
		if err := f.checkContent(path); err != nil {
			return place{}, err
		}
		at.occupant = earlierReport
	}
	return at, checkReportName(f.Path, path, f.inputs)
}

func (f *File) checkContent(path string) error {
	const leftAlone = ", so it is left alone; name another FILE, or remove it"
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if !f.isOurs(file) {
		return fmt.Errorf("it is not %s report that cpjudge wrote"+leftAlone, f.name)
	}
	if _, err := file.Seek(0, io.SeekStart); err != nil {
		return err
	}
	if ledgerOf(path).disowns(file) {
		return errors.New("it has been changed since cpjudge wrote it" + leftAlone)
	}
	return nil
}

// prepare makes sure that the report can be written. It also voids an earlier
// one, so that not even a run that is killed seems to have passed.
func (f *File) prepare(at place) error {
	f.written = false
	if at.occupant == stream {
		return nil
	}
	if at.occupant == earlierReport {
		return f.void(at.path, errors.New("the run has not finished"))
	}
	if at.occupant == emptyFile {
		if err := checkWritable(at.path); err != nil {
			return err
		}
	}
	if err := os.MkdirAll(filepath.Dir(at.path), 0o777); err != nil {
		return err
	}
	probe := files.TempName(at.path)
	defer os.Remove(probe)
	return files.Write(probe, strings.NewReader("\n"))
}

// checkWritable respects a read-only file, which a rename would replace all the same.
func checkWritable(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	return file.Close()
}

// Abandon keeps an earlier report from outliving a command that failed before it had written its own.
func (f *File) Abandon(cause error) {
	if f.Path == "" || f.written {
		return
	}
	if at, err := f.check(); err == nil && at.occupant == earlierReport {
		_ = f.void(at.path, cause) // the cause is the error to tell
	}
}

// void replaces an earlier report with one that gives only the reason why there is no result.
func (f *File) void(path string, reason error) error {
	if err := checkWritable(path); err != nil {
		return err
	}
	d := f.newReport()
	defer d.Close()
	d.Add("cpjudge", present.Refused(reason))
	err := place{path, earlierReport}.write(d)
	if err != nil {
		_ = os.Truncate(path, 0) // this works on a full disk too; the first error is the one to tell
	}
	return err
}

// Write puts the report in its place, whole or not at all.
func (f *File) Write(d Report) error {
	if f.Path == "" {
		return nil
	}
	at, err := f.check() // again, since a file may have appeared there
	if err == nil {
		err = at.write(d)
	}
	f.written = err == nil
	return f.wrap(err)
}

func (at place) write(d Report) error {
	content, err := d.Reader()
	if err != nil {
		return err
	}
	if at.occupant == stream {
		return writeStream(at.path, content)
	}
	again, _ := d.Reader() // as above
	ledgerOf(at.path).enter(again)
	if at.occupant == nothing {
		if err := os.MkdirAll(filepath.Dir(at.path), 0o777); err != nil {
			return err
		}
		return files.Create(at.path, content)
	}
	return files.Replace(at.path, content)
}

func isStream(path string) bool {
	info, err := os.Stat(path)
	if err != nil {
		return false
	}
	isDescriptor := strings.HasPrefix(path, "/dev/fd/") || strings.HasPrefix(path, "/proc/self/fd/")
	return info.Mode()&(fs.ModeCharDevice|fs.ModeNamedPipe) != 0 || files.OwnStream(info) != nil ||
		isDescriptor && info.Mode().IsRegular() && info.Size() == 0
}

func writeStream(path string, content io.Reader) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	// Opened anew, a redirected stdout would have an offset of its own, and overwrite itself.
	if own := files.OwnStream(info); own != nil {
		_, err := io.Copy(own, content)
		return err
	}
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	_, err = io.Copy(file, content)
	return errors.Join(err, file.Close())
}
