package class

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"cpjudge/judge"
	"cpjudge/judge/internal/base/files"
	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/spec"
	"cpjudge/judge/internal/spec/score"
)

// Feedback is the paths of the files that are still to be written, one for each solution.
type Feedback []string

// NewFeedback makes dir, and removes the earlier feedback of these names, so that none outlives a run that
// is stopped. If any other file is in the way it changes nothing. The folder must not be in one of the inputs.
func NewFeedback(dir string, names, inputs []string) (Feedback, error) {
	resolved, err := files.Resolve(dir)
	if err != nil {
		return nil, text.PathError(dir, err)
	}
	for _, input := range inputs {
		if folder, err := files.Resolve(input); err == nil && files.IsBelow(resolved+"/", folder) {
			return nil, fmt.Errorf("%s could be taken for a part of %s; name another DIR", dir, input)
		}
	}
	var paths Feedback
	for _, name := range fileNames(names) {
		path := filepath.Join(dir, name)
		if files.Exists(path) && !isSealed(path) {
			return nil, errors.New(path + " is not as cpjudge wrote it, so it is left alone; name another DIR")
		}
		paths = append(paths, path)
	}
	if err := os.MkdirAll(dir, 0o777); err != nil {
		return nil, text.PathError(dir, err)
	}
	for _, path := range paths {
		_ = os.Remove(path) // Write reports what is still there
	}
	return paths, nil
}

// Write takes the result of the next solution.
func (f *Feedback) Write(name string, r judge.Result) error {
	path := (*f)[0]
	*f = (*f)[1:]
	return files.Create(path, bytes.NewReader(sealed([]byte(letter(name, r)))))
}

var notForFileNames = lazy.Regexp(`^[-./ ]+|[/\\:*?"<>|]`)

// fileNames leaves out the folders that all names share. Its names differ even where case does not count.
func fileNames(names []string) []string {
	const longest = 200 // bytes, of the 255 that a file system allows
	shared := path.Dir(names[0])
	lacksShared := func(name string) bool { return !files.IsBelow(name, shared) }
	for shared != path.Dir(shared) && slices.ContainsFunc(names, lacksShared) {
		shared = path.Dir(shared)
	}
	var chosen []string
	taken := map[string]bool{}
	for _, name := range names {
		name = strings.Trim(strings.TrimPrefix(name, shared+"/"), "/")
		name = notForFileNames().ReplaceAllString(printable(name), "_")
		name = strings.ToValidUTF8(name[:min(len(name), longest)], "")
		file := name + ".txt"
		for n := 2; taken[strings.ToLower(file)]; n++ {
			file = fmt.Sprintf("%s (%d).txt", name, n)
		}
		chosen, taken[strings.ToLower(file)] = append(chosen, file), true
	}
	return chosen
}

// sealed adds a digest, by which a later run knows that nobody has written in the file.
func sealed(body []byte) []byte {
	digest := sha256.Sum256(body)
	return fmt.Appendf(slices.Clip(body), "\nWritten by cpjudge (%x)\n", digest[:6])
}

func isSealed(path string) bool {
	if info, err := os.Lstat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	data, _ := text.ReadFile(path, 256*units.MiB) // what cannot be read has no seal
	return bytes.Equal(data, sealed(data[:max(0, len(data)-len(sealed(nil)))]))
}

var meanings = map[judge.Verdict]string{
	judge.AC:       "accepted",
	judge.WA:       "wrong answer",
	judge.TLE:      "time limit exceeded",
	judge.MLE:      "memory limit exceeded",
	judge.OLE:      "output limit exceeded",
	judge.RE:       "runtime error",
	judge.CE:       "it could not be built",
	judge.JE:       "a fault of the judge or the problem, not yours",
	judge.Skipped:  "not run",
	judge.Unjudged: "there is no answer to compare with",
}

// commonErrors is a closed list, since a program could name an exception of its own after the input.
var commonErrors = lazy.Regexp(`\b(?:SIG(?:SEGV|FPE|ABRT)|(?:Assertion|Attribute|EOF|Index|Key|ModuleNotFound|Name|` +
	`Overflow|Range|Recursion|Reference|StackOverflow|Type|UnboundLocal|Value|ZeroDivision)Error|` +
	`(?:Arithmetic|(?:Array|String)?IndexOutOfBounds|InputMismatch|NoSuchElement|NullPointer|NumberFormat)` +
	`Exception)\b`)

// kindOf names the error that ended a run, if it is a common one.
func kindOf(c judge.CaseResult) string {
	said := c.Message
	for _, e := range c.Excerpts {
		if e.Title == "stderr" {
			said += "\n" + strings.Join(e.Lines, "\n")
		}
	}
	if kinds := commonErrors().FindAllString(said, -1); c.Verdict == judge.RE && kinds != nil {
		return ": " + kinds[len(kinds)-1]
	}
	return ""
}

// letter tells a result to its owner. Of a case that is no sample it has only the name, the verdict and the kind
// of error: a program can put the input in its output, stderr and exit status, and even in its time and memory.
func letter(name string, r judge.Result) string {
	verdict := func(v judge.Verdict) string { return fmt.Sprintf("%v (%s)", v, meanings[v]) }
	lines := []string{text.Escape(name), "", "Verdict: " + verdict(r.Verdict)}
	if points, most := r.Score(); r.Groups != nil {
		lines = append(lines, "Score: "+score.Format(points)+"/"+score.Format(most))
	}
	for _, g := range r.Groups {
		lines = append(lines,
			fmt.Sprintf("  group %s: %s/%s", text.Escape(g.Name), score.Format(g.Score), score.Format(g.MaxScore)))
	}
	if r.Verdict == judge.CE {
		lines = slices.Concat(lines, []string{"", r.Message}, r.FirstFailure().Details())
	}
	if len(r.Cases) > 0 {
		passed := where(r.Cases, func(c judge.CaseResult) bool { return c.Verdict == judge.AC })
		lines = append(lines, fmt.Sprintf("Passed: %d of %s", len(passed), text.Count(len(r.Cases), "case")), "")
	}
	var samples []string
	afterSecret := false
	for _, c := range r.Cases {
		lines = append(lines, "  "+text.Escape(c.Name)+": "+verdict(c.Verdict)+kindOf(c))
		afterSecret = afterSecret || !spec.IsSample(c.Name)
		switch headline := text.Escape(c.Name) + ": "; {
		case !spec.IsSample(c.Name) || !c.Verdict.Rejects():
		case afterSecret && strings.Contains(c.Message, "in the same process"): // which has seen the secret
			samples = append(samples, "", headline+"it passes alone, but not after other cases in the same process")
		default:
			samples = append(append(samples, "", headline+cmp.Or(c.Message, meanings[c.Verdict])), c.Details()...)
		}
	}
	if lines = append(lines, samples...); len(r.Warnings) > 0 {
		lines = slices.Concat(lines, []string{"", "Compiler warnings:"}, r.Warnings)
	}
	return strings.Join(lines, "\n") + "\n"
}
