package reportfile

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"cpjudge/judge/internal/build/cache"
)

// A ledger is a file in the cache with the digests of the last reports that were written to one path.
// A report's layout cannot show that someone has changed a mark in it, and its ledger can.
// Where there is none, as for a report of an earlier release, only the layout is left to go by.
type ledger string

func ledgerOf(report string) ledger {
	dir, err := cache.ReportsDir()
	if err != nil {
		return ""
	}
	return ledger(filepath.Join(dir, fmt.Sprintf("%x", sha256.Sum256([]byte(report)))))
}

func digestLine(content io.Reader) []byte {
	hash := sha256.New()
	_, _ = io.Copy(hash, content) // a part matches no report, which is the safe side
	return fmt.Appendf(nil, "%x\n", hash.Sum(nil))
}

// disowns reports whether there is a ledger, and this content is not in it.
func (l ledger) disowns(content io.Reader) bool {
	known, _ := os.ReadFile(string(l))
	return len(known) > 0 && !bytes.Contains(known, digestLine(content))
}

// enter is called before the content is written, so that a kill between the two disowns nothing.
func (l ledger) enter(content io.Reader) {
	const kept = 16
	known, _ := os.ReadFile(string(l))
	line := digestLine(content)
	known = append(known[max(0, len(known)-kept*len(line)):], line...)
	if os.WriteFile(string(l), known, 0o600) != nil {
		_ = os.Remove(string(l)) // the report matters more
	}
}
