// Package sandbox confines programs without root, namespaces or a server.
//
// # Theory of operation
//
// Landlock, seccomp and capabilities all belong to a thread, and are inherited by
// what it starts. So a spawner confines one of its threads, once for each Policy,
// and forks from there. A case then costs no more than it does unconfined.
//
//   - Landlock limits which files can be opened, and keeps signals and tracing
//     from reaching any process that was not started under this Policy.
//   - seccomp allows only a list of system calls. That leaves out the network,
//     and what Landlock does not cover, such as changing a file's mode.
//   - seccomp also makes each new process or thread wait for the spawner's
//     consent. RLIMIT_NPROC cannot bound them: it counts all of a user's
//     processes, and does not apply to root.
//   - Root's capabilities are dropped, and nothing can gain any.
//
// Before Linux 6.12, Landlock knows nothing of signals, and may know nothing of
// truncation and devices. There signals wait for the spawner's consent too
// (signal_linux.go), and the filter refuses the rest (usesLeftToLandlock).
//
// The confined thread is itself inside the sandbox, so the filter keeps
// signals from it, and the spawner makes itself untraceable.
package sandbox

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
)

// ABIVariable names the setting that holds Landlock to an older ABI than the kernel's. A spawner must be given it.
// That makes the filter refuse more, or the sandbox unavailable, and never lets a program do more.
const ABIVariable = "CPJUDGE_LANDLOCK_ABI"

// MaxTasks is how many processes and threads a confined program may have at once.
// Go, Java and linkers start a few for each core.
var MaxTasks = max(256, 8*runtime.NumCPU())

// A Policy lists the files and folders that a program may use. Those that do not exist are passed over.
type Policy struct {
	Read  []string // it may also run what is here
	Write []string
	// Shell lets plain forks pass without consent, and leaves counting them to the
	// spawner's samples. A signal can cut the wait for consent short, and dash then gives up.
	Shell bool
	// Generation must change whenever a path has come to name a new file or folder.
	Generation int64
}

// Equal takes nil for no sandbox.
func (p *Policy) Equal(other *Policy) bool {
	if p == nil || other == nil || p == other {
		return p == other
	}
	return p.Shell == other.Shell && p.Generation == other.Generation &&
		slices.Equal(p.Read, other.Read) && slices.Equal(p.Write, other.Write)
}

// With returns a Policy that also allows these, or nil for nil.
func (p *Policy) With(read, write []string) *Policy {
	if p == nil {
		return nil
	}
	wider := *p
	wider.Read, wider.Write = slices.Concat(p.Read, read), slices.Concat(p.Write, write)
	return &wider
}

// Check returns an error that names what the kernel lacks, if it cannot give the whole sandbox.
func Check() error {
	if missing := missingFeatures(); len(missing) > 0 {
		return fmt.Errorf("the sandbox is not available: %s", strings.Join(missing, ", and "))
	}
	return nil
}
