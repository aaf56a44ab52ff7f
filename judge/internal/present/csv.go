package present

import (
	"encoding/csv"
	"io"
	"regexp"
	"strconv"
	"strings"

	"cpjudge/judge"
	"cpjudge/judge/internal/text"
	"cpjudge/judge/internal/units"
)

// Whoever adds a column must keep IsCSV true of the reports of earlier releases.
const csvHeader = "source,verdict,passed,cases,skipped,unjudged,first_failure,cpu_ms,memory_kib,message\n"

// NewCSV returns a Document with a header, and a row for each solution.
func NewCSV() *Document { return &Document{format: csvFormat{}} }

type csvFormat struct{}

func (csvFormat) frame() (head, tail string) { return csvHeader, "" }

func (csvFormat) entry(w io.Writer, source string, r judge.Result) error {
	counts := tallyOf(r.Cases)
	name, reason := firstFailure(r)
	cpu, memory := r.Peak()
	return csv.NewWriter(w).WriteAll([][]string{{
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
	}})
}

var (
	// Some spreadsheets trim spaces first, and some take the full-width signs too.
	formula   = regexp.MustCompile(`^([\t\r\n]| *[-=+@＝＋－＠])`)
	notLayout = regexp.MustCompile(`[^\t\r\n]+`)
)

// textCell keeps a user's text from acting on a spreadsheet, or on a terminal.
func textCell(s string) string {
	s = notLayout.ReplaceAllStringFunc(s, text.Escape)
	if formula.MatchString(s) {
		return "'" + s
	}
	return s
}

// IsCSV reports whether r holds a report from NewCSV, to which no one has added a column or a row of their own.
func IsCSV(r io.Reader) bool {
	if !beginsWith(r, csvHeader) {
		return false
	}
	rows := csv.NewReader(r)
	rows.FieldsPerRecord = strings.Count(csvHeader, ",") + 1
	for {
		row, err := rows.Read()
		if err != nil {
			return err == io.EOF
		}
		if new(judge.Verdict).UnmarshalText([]byte(row[1])) != nil {
			return false
		}
	}
}

func beginsWith(r io.Reader, prefix string) bool {
	head := make([]byte, len(prefix))
	_, err := io.ReadFull(r, head)
	return err == nil && string(head) == prefix
}
