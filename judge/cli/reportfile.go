package cli

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/ui/present"
)

// A reportKind is a format in which a flag writes to a file.
type reportKind struct {
	flag, name  string
	newDocument func() *present.Document
	isOurs      func(io.Reader) bool
}

var (
	junitReport = reportKind{"junit", "JUnit", present.NewJUnit, present.IsJUnit}
	csvReport   = reportKind{"csv", "CSV", present.NewCSV, present.IsCSV}
)

// A reportFile is the value of --junit or --csv. It is checked and prepared before
// judging, and written after. It replaces only an empty file or an earlier report.
type reportFile struct {
	reportKind
	path    string   // empty if the flag was not given
	inputs  []string // what the command reads
	written bool
}

func (f *reportFile) Set(path string) error {
	if strings.HasPrefix(path, "-") {
		return fmt.Errorf("want a FILE; write ./%s if that is its name", path)
	}
	f.path = path
	return nil
}

func (f *reportFile) String() string { return f.path }
func (*reportFile) Type() string     { return "FILE" }

func (f *reportFile) wrap(err error) error {
	if err == nil {
		return nil
	}
	return text.PathError("--"+f.flag+" "+f.path, err)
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
func (f *reportFile) check() (place, error) {
	if isStream(f.path) {
		return place{f.path, stream}, nil
	}
	path, err := resolve(f.path)
	if err != nil {
		return place{}, err
	}
	at := place{path, nothing}
	info, err := os.Stat(path)
	switch {
	case strings.HasSuffix(f.path, "/") || err == nil && info.IsDir():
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
	return at, checkReportName(f.path, path, f.inputs)
}

func (f *reportFile) checkContent(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return err
	}
	defer file.Close()
	if !f.isOurs(file) {
		return fmt.Errorf("not replacing a file that is no %s report of cpjudge's; name another FILE, or remove it",
			f.name)
	}
	return nil
}

// prepare makes sure that the report can be written. It also voids an earlier
// one, so that not even a run that is killed seems to have passed.
func (f *reportFile) prepare(at place) error {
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

// void replaces an earlier report with one that gives only the reason why there is no result.
func (f *reportFile) void(path string, reason error) error {
	if err := checkWritable(path); err != nil {
		return err
	}
	d := f.newDocument()
	defer d.Close()
	d.Add("cpjudge", present.Refused(reason))
	content, err := d.Reader()
	if err == nil {
		err = files.Replace(path, content)
	}
	if err != nil {
		_ = os.Truncate(path, 0) // this works on a full disk too; the first error is the one to tell
	}
	return err
}

// write puts the report in its place, whole or not at all.
func (f *reportFile) write(d *present.Document) error {
	if f.path == "" {
		return nil
	}
	content, err := d.Reader()
	if err != nil {
		return f.wrap(err)
	}
	at, err := f.check() // again, since a file may have appeared there
	if err == nil {
		err = at.write(content)
	}
	f.written = err == nil
	return f.wrap(err)
}

func (at place) write(content io.Reader) error {
	switch at.occupant {
	case stream:
		return writeStream(at.path, content)
	case nothing:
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
	return info.Mode()&(fs.ModeCharDevice|fs.ModeNamedPipe) != 0 || ownStream(info) != nil ||
		isDescriptor && info.Mode().IsRegular() && info.Size() == 0
}

// ownStream returns stdout or stderr if it leads to this file.
func ownStream(info fs.FileInfo) *os.File {
	for _, own := range []*os.File{os.Stdout, os.Stderr} {
		if ownInfo, err := own.Stat(); err == nil && os.SameFile(info, ownInfo) {
			return own
		}
	}
	return nil
}

func writeStream(path string, content io.Reader) error {
	info, err := os.Stat(path)
	if err != nil {
		return err
	}
	// Opened anew, a redirected stdout would have an offset of its own, and overwrite itself.
	if own := ownStream(info); own != nil {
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
