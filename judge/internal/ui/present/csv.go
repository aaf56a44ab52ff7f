package present

import (
	"encoding/csv"
	"io"
	"slices"
	"strconv"
	"strings"

	"cpjudge/judge"
	"cpjudge/judge/internal/base/lazy"
	"cpjudge/judge/internal/base/text"
	"cpjudge/judge/internal/base/units"
	"cpjudge/judge/internal/spec/score"
)

// Whoever adds a column must keep IsCSV true of the reports of earlier releases.
var csvColumns = strings.Fields("source verdict passed cases skipped unjudged first_failure cpu_ms memory_kib message")

// A scored problem has these columns too, and then one for each group.
var scoreColumns = []string{"score", "max_score"}

// The names of the columns for a group's points and for a case's verdict begin with these.
const groupColumn, caseColumn = "group:", "case:"

// NewCSV returns a Document with a header, and a row for each solution.
func NewCSV() *Document { return NewProblemCSV(nil, nil) }

// NewProblemCSV is NewCSV for a problem with these cases and groups.
func NewProblemCSV(cases []string, groups []score.Group) *Document {
	columns := slices.Clone(csvColumns)
	if groups != nil {
		columns = slices.Concat(columns, scoreColumns)
	}
	for _, g := range groups {
		columns = append(columns, textCell(groupColumn+g.Name))
	}
	places := map[string]int{}
	for _, name := range cases {
		places[name], columns = len(columns), append(columns, textCell(caseColumn+name))
	}
	return &Document{format: csvFormat{columns, places}}
}

type csvFormat struct {
	columns []string
	places  map[string]int // of each case among them
}

func (f csvFormat) frame() (head, tail string) {
	var header strings.Builder
	_ = csv.NewWriter(&header).WriteAll([][]string{f.columns}) // a Builder takes anything
	return header.String(), ""
}

func (f csvFormat) entry(w io.Writer, source string, r judge.Result) error {
	counts := tallyOf(r.Cases)
	name, reason := firstFailure(r)
	cpu, memory := r.Peak()
	cells := []string{
		textCell(source),
		r.Verdict.String(),
		strconv.Itoa(counts[judge.AC]),
		strconv.Itoa(len(r.Cases)),
		strconv.Itoa(counts[judge.Skipped]),
		strconv.Itoa(counts[judge.Unjudged]),
		textCell(name),
		strconv.FormatInt(millis(cpu), 10),
		strconv.FormatInt(int64(memory/units.KiB), 10),
		textCell(reason),
	}
	if points, most := r.Score(); r.Groups != nil {
		cells = append(cells, score.Format(points), score.Format(most))
	}
	for _, g := range r.Groups {
		cells = append(cells, score.Format(g.Score))
	}
	row := make([]string, len(f.columns)) // a solution that could not be judged has no score
	copy(row, cells)
	for _, c := range r.Cases {
		if place, ok := f.places[c.Name]; ok {
			row[place] = c.Verdict.String()
		}
	}
	return csv.NewWriter(w).WriteAll([][]string{row})
}

var (
	// Some spreadsheets trim spaces first, and some take the full-width signs too.
	formula   = lazy.Regexp(`^([\t\r\n]| *[-=+@＝＋－＠])`)
	notLayout = lazy.Regexp(`[^\t\r\n]+`)
)

// textCell keeps a user's text from acting on a spreadsheet, or on a terminal.
func textCell(s string) string {
	s = notLayout().ReplaceAllStringFunc(s, text.Escape)
	if formula().MatchString(s) {
		return "'" + s
	}
	return s
}

// IsCSV reports whether r holds a report from NewCSV, as far as its layout tells: it has
// no column or row of someone's own, and no failure that has been marked AC.
func IsCSV(r io.Reader) bool {
	start := strings.Join(csvColumns, ",")
	if !beginsWith(r, start) {
		return false
	}
	rows := csv.NewReader(io.MultiReader(strings.NewReader(start), r))
	if header, err := rows.Read(); err != nil || !isCSVHeader(header) {
		return false
	}
	for {
		row, err := rows.Read()
		if err != nil {
			return err == io.EOF
		}
		verdict, firstFailure := row[1], row[slices.Index(csvColumns, "first_failure")]
		if new(judge.Verdict).UnmarshalText([]byte(verdict)) != nil || verdict == "AC" && firstFailure != "" {
			return false
		}
	}
}

func isCSVHeader(header []string) bool {
	for strings.HasPrefix(header[len(header)-1], caseColumn) { // the first column is no such one
		header = header[:len(header)-1]
	}
	scored := slices.Concat(csvColumns, scoreColumns)
	isUsers := func(column string) bool { return !strings.HasPrefix(column, groupColumn) }
	return slices.Equal(header, csvColumns) || len(header) > len(scored) &&
		slices.Equal(header[:len(scored)], scored) && !slices.ContainsFunc(header[len(scored):], isUsers)
}

func beginsWith(r io.Reader, prefix string) bool {
	head := make([]byte, len(prefix))
	_, err := io.ReadFull(r, head)
	return err == nil && string(head) == prefix
}
