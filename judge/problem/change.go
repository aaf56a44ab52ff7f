package problem

import (
	"bytes"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"strings"

	"cpjudge/judge/internal/base/archive"
	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/text"
)

// A change is all that one edit does to a problem's files. Every edit that touches a folder is one.
//
// Cases may share data through links, and a change to one must reach no other. So nothing is written
// or removed through a link below a folder of cases, and a case whose links lead through a name that
// is to change first gets a copy of its own. Hard links need no care, since files are only ever replaced.
type change struct {
	dir     string            // the folder of cases that written is in
	written []archive.Section // files in dir
	removed []caseFile
	file    []byte // the problem file's new content, or nil
}

// with returns the change that also gives the problem file this content, which may be empty.
func (c change) with(file []byte) change {
	c.file = append([]byte{}, file...)
	return c
}

// A caseFile is an input or an answer, by its name in a folder of cases.
type caseFile struct{ dir, name string }

func (f caseFile) path() string { return filepath.Join(f.dir, f.name) }

// filesIn returns some of the files of a case that is in a folder.
func (c Case) filesIn(names ...string) []caseFile {
	var found []caseFile
	for _, name := range names {
		found = append(found, caseFile{c.dir, name})
	}
	return found
}

// commit stores the journal of a change, which edit then carries out.
func (p *Problem) commit(c change) error {
	if c.written == nil && c.removed == nil {
		return files.Replace(p.Path, bytes.NewReader(c.file))
	}
	j := journalOf(p.store.folders[0])
	err := p.plan(j, c)
	if err == nil {
		err = j.store()
	}
	if err != nil {
		j.discard()
	}
	return err
}

func (p *Problem) plan(j *journal, c change) error {
	others := p.filesBesides(c)
	needed := map[string]bool{} // the folders that are still to hold a case
	for _, f := range others {
		if files.Exists(f.path()) {
			archive.AddFolders(needed, f.path())
		}
	}
	changing := map[string]bool{}
	var removed []string
	for _, f := range c.removed {
		path, err := p.unfoldTo(f, func(link string) bool { return c.written == nil && !needed[link] })
		if err != nil {
			return err
		}
		if entry := files.Entry(path); !changing[entry] {
			changing[entry], removed = true, append(removed, path)
		}
	}
	for _, s := range c.written {
		path, err := p.unfoldTo(caseFile{c.dir, s.Name}, nil)
		if err != nil {
			return err
		}
		changing[files.Entry(path)] = true
	}
	if err := p.detach(j, others, changing); err != nil {
		return err
	}
	for _, s := range c.written {
		if err := j.put(filepath.Join(c.dir, s.Name), bytes.NewReader(s.Data)); err != nil {
			return err
		}
	}
	for _, path := range removed {
		if err := j.remove(path); err != nil {
			return err
		}
	}
	if c.file == nil {
		return nil
	}
	path, err := files.Resolve(p.Path)
	if err != nil {
		return err
	}
	return j.put(path, bytes.NewReader(c.file)) // last, since it ends the lock
}

// filesBesides returns the cases' files that a change must leave as they are, and the answers that must stay missing.
func (p *Problem) filesBesides(c change) []caseFile {
	removed := map[caseFile]bool{}
	for _, f := range c.removed {
		removed[f] = true
	}
	own := maps.Clone(removed)
	for _, s := range c.written {
		own[caseFile{c.dir, s.Name}] = true
	}
	var others []caseFile
	for _, other := range p.Cases {
		if other.dir == "" || removed[caseFile{other.dir, other.files.Input}] {
			continue
		}
		names := append([]string{other.files.Input, other.answerFile()}, other.files.Answers...)
		for _, f := range other.filesIn(names...) {
			if !own[f] {
				own[f], others = true, append(others, f)
			}
		}
	}
	return others
}

// detach plans a copy in place of each of these files that is reached through one of the changing names.
func (p *Problem) detach(j *journal, others []caseFile, changing map[string]bool) error {
	for _, f := range files.Through(others, caseFile.path, changing) {
		path, err := p.unfoldTo(f, nil)
		if err != nil {
			return err
		}
		if changing[files.Entry(path)] {
			return fmt.Errorf("%s belongs to two cases, since one folder of cases is inside another: "+
				"change the file itself", path)
		}
		content, err := os.Open(path)
		if os.IsNotExist(err) {
			continue
		}
		if err == nil {
			err = j.put(path, content)
			_ = content.Close() // it was only read
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// unfoldTo unfolds each linked folder on the way to a file, and returns the file's path.
// If stopsAt accepts one of those links, it returns that instead.
func (p *Problem) unfoldTo(f caseFile, stopsAt func(link string) bool) (string, error) {
	path := f.dir
	for part := range strings.SplitSeq(filepath.Dir(f.name), "/") {
		path = filepath.Join(path, part)
		target, err := os.Readlink(path)
		switch {
		case err != nil || part == ".":
		case stopsAt != nil && stopsAt(path):
			return path, nil
		default:
			if err := p.unfold(path, target); err != nil {
				return "", text.PathError(path, err)
			}
		}
	}
	return f.path(), nil
}

// unfold swaps a link to a folder for a folder of links, at once. That changes no case.
func (p *Problem) unfold(link, target string) error {
	if !filepath.IsAbs(target) {
		target = "../" + target
	}
	entries, err := os.ReadDir(link)
	if err != nil {
		return err
	}
	j, staged := journalOf(p.store.folders[0]), files.TempName(link)
	j.add(link, staged)
	err = os.Mkdir(staged, 0o777)
	for _, e := range entries {
		isLoop := files.Same(link, filepath.Join(link, e.Name()))
		if err == nil && !isLoop && !files.IsHidden(e.Name()) {
			err = os.Symlink(strings.TrimSuffix(target, "/")+"/"+e.Name(), filepath.Join(staged, e.Name()))
		}
	}
	if err == nil {
		err = j.store()
	}
	if err != nil {
		j.discard()
		return err
	}
	if err := j.replay(); err != nil {
		return err
	}
	return os.Remove(j.path())
}
