package cli

import (
	"context"
	"errors"
	"os"
	"strings"
	"sync"

	"cpjudge/judge/internal/ui/watch"
	"cpjudge/judge/problem"
)

// submitOnEachSave judges until it is interrupted. A save cancels the run in progress.
func (s *submission) submitOnEachSave(ctx context.Context) error {
	first, err := s.given.choose()
	if err != nil {
		return err
	}
	s.subject = first.subject
	if err := s.reportFiles().Prepare(s.inputs()); err != nil {
		return err // no save would mend it
	}
	workDir, err := os.Getwd()
	if err != nil {
		return err
	}
	w, err := watch.New(workDir)
	if err != nil {
		return err
	}
	defer w.Close()
	for _, f := range s.reportFiles() {
		w.Ignore(f.Path)
	}
	s.watcher = w.Add
	if s.given.lacksSolution() { // the next save may be of another one
		w.AddSome(s.given.home(), func(dir string) []string { return readFolder(dir).Solutions() })
	}
	for ctx.Err() == nil {
		// The working folder may have been made anew. While it is missing, the run says what it cannot find.
		_ = os.Chdir(workDir)
		s.terminal().Page()
		if err := s.choose(); err != nil {
			complain(err)
			w.Await(ctx)
			continue
		}
		path := problemPath(s.problem)
		w.Add(path)
		w.Add(problem.Folder(path)) // before it is read, or a case saved meanwhile would be missed
		runCtx, cancel := context.WithCancel(ctx)
		var run sync.WaitGroup
		run.Go(func() {
			var err error
			w.While(func() { err = s.submit(runCtx) })
			if runCtx.Err() != nil {
				return
			}
			if _, isStatus := errors.AsType[exitStatus](err); err != nil && !isStatus {
				complain(err)
			}
			s.terminal().Say("watching for changes; Ctrl-C stops")
		})
		w.Await(ctx)
		cancel()
		run.Wait()
	}
	return nil
}

// outsideArchive filters out the temporary copies of a problem file's programs, which nobody edits.
func outsideArchive(p *problem.Problem, add func(path string)) func(path string) {
	if add == nil {
		return nil
	}
	extracted, _ := p.LocateArchived(".") // a program that is needed reports the error
	return func(path string) {
		if !strings.HasPrefix(path+"/", extracted+"/") {
			add(path)
		}
	}
}
