package setup

import (
	"errors"
	"path"
	"slices"
	"strconv"
	"strings"

	"cpjudge/judge/internal/spec/score"
)

// A Grade says how a folder of cases gets its verdict and its score from its items, as in the legacy ICPC format.
type Grade struct {
	Folder         string // "." for the top
	Stop           bool   // the items after a rejected one do not count
	Accept, Reject float64
	Program        File // the default grader applies if it has no Name
	Flags          []string
}

// GradeOf returns the last Grade for a folder, or else that of the folder around it.
func (s Setup) GradeOf(folder string) Grade {
	for _, g := range slices.Backward(s.Grades) {
		if g.Folder == folder {
			return g
		}
	}
	if parent := path.Dir(folder); parent != folder {
		return s.GradeOf(parent)
	}
	return Grade{Accept: 1}
}

func (s *Setup) grade(words []string) (err error) {
	usage := errors.New("usage: grade FOLDER [stop] [accept=N] [reject=N] [program=PATH] [-- FLAG...]")
	g := Grade{Accept: 1}
	if i := slices.Index(words, "--"); i >= 0 {
		words, g.Flags = words[:i], words[i+1:]
	}
	if len(words) == 0 {
		return usage
	}
	g.Folder = path.Clean(words[0])
	for _, word := range words[1:] {
		switch option, value, _ := strings.Cut(word, "="); {
		case word == "stop":
			g.Stop = true
		case option == "accept":
			g.Accept, err = score.ParseAnyPoints(value)
		case option == "reject":
			g.Reject, err = score.ParseAnyPoints(value)
		case option == "program" && value != "":
			g.Program.Name = value
		default:
			err = usage
		}
		if err != nil {
			return err
		}
	}
	s.Grades = append(slices.Clip(s.Grades), g)
	return nil
}

func (g Grade) declaration() []string {
	line := []string{"grade", g.Folder}
	add := func(wanted bool, words ...string) {
		if wanted {
			line = append(line, words...)
		}
	}
	add(g.Stop, "stop")
	add(g.Accept != 1, "accept="+strconv.FormatFloat(g.Accept, 'f', -1, 64))
	add(g.Reject != 0, "reject="+strconv.FormatFloat(g.Reject, 'f', -1, 64))
	add(g.Program.Name != "", "program="+g.Program.Name)
	add(len(g.Flags) > 0, append([]string{"--"}, g.Flags...)...)
	return line
}
