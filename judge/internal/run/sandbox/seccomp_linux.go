//go:build !portable

package sandbox

import (
	"math"
	"slices"
	"strings"
	"unsafe"

	seccomp "github.com/elastic/go-seccomp-bpf"
	"github.com/elastic/go-seccomp-bpf/arch"
	"golang.org/x/net/bpf"
	"golang.org/x/sys/unix"
)

// A condition holds when all its parts do.
type condition = seccomp.ArgumentConditions

// actionIgnore stands for an errno of 0, which the library would turn into EPERM.
const actionIgnore = seccomp.ActionTrace

// restrictCalls loads a stack of filters, of which the strictest answer counts.
func restrictCalls(p *Policy, version abi) (*Gate, error) {
	gate, err := openGate(p.Shell, version < wholeABI)
	if err != nil {
		return nil, err
	}
	allowed, refused := known(allowedCalls), refusedUses(uint32(unix.Gettid()))
	if version < wholeABI {
		for name, conditions := range usesLeftToLandlock() {
			refused[name] = append(refused[name], conditions...)
		}
	} else {
		allowed = append(allowed, known(truncatingCalls)...)
	}
	// Each call that is narrowed has a filter of its own: after the library has
	// looked at one call's arguments, it no longer has the number to go on to the next.
	for name, conditions := range refused {
		if len(known(name)) == 0 {
			continue
		}
		group := seccomp.SyscallGroup{Action: seccomp.ActionErrno, NamesWithCondtions: when(name, conditions...)}
		if _, err := load(seccomp.ActionAllow, 0, group); err != nil {
			return nil, err
		}
	}
	// This goes last, as it allows no more filters. Its default also stops the calls of other architectures.
	_, err = load(seccomp.ActionErrno|seccomp.Action(unix.ENOSYS), 0,
		seccomp.SyscallGroup{Action: seccomp.ActionAllow, Names: allowed},
		seccomp.SyscallGroup{Action: seccomp.ActionErrno, Names: known(refusedCalls)},
		seccomp.SyscallGroup{Action: actionIgnore, Names: known(ignoredCalls)})
	return gate, err
}

// refusedUses are the uses of allowed calls that would reach outside, or reach the confined thread.
func refusedUses(thread uint32) map[string][]condition {
	const datagramOrRawBit = unix.SOCK_DGRAM
	return map[string][]condition{
		"kill":   {is(0, thread)},
		"tkill":  {is(0, thread)},
		"tgkill": {is(1, thread)},
		// A file's owner is sent its signals, and a lease holds up others who open it.
		"fcntl": {is(1, unix.F_SETOWN), is(1, unix.F_SETOWN_EX), is(1, unix.F_SETLEASE)},
		"ioctl": {slices.Concat(hasBits(1, notTerminalBits), isNot(1, gateReceive), isNot(1, gateSend))},
		// Process 0 is the caller.
		"prlimit64":         {isNot(0, 0)},
		"sched_setaffinity": {isNot(0, 0)},
		"setpriority":       {isNot(0, unix.PRIO_PROCESS), isNot(1, 0)},
		// A datagram can be sent to any named socket.
		"socketpair": {isNot(0, unix.AF_UNIX), hasBits(1, datagramOrRawBit)},
		// "touch" may date a file that it has open, with the present time.
		"utimensat": {isNot(1, 0), isNot(2, 0)},
	}
}

// The confined thread answers the gate with these.
const gateReceive, gateSend = unix.SECCOMP_IOCTL_NOTIF_RECV, unix.SECCOMP_IOCTL_NOTIF_SEND

// usesLeftToLandlock must be refused where it is older than wholeABI. Sockets need no more:
// a program can only make a connected pair, and so reaches neither TCP nor an abstract name.
func usesLeftToLandlock() map[string][]condition {
	// Such a Landlock looks only at whether a file is opened to read or to write.
	opens := func(flags uint32) []condition {
		readOnly := condition{{Argument: flags, Operation: seccomp.BitsNotSet, Value: unix.O_ACCMODE}}
		forNeither := slices.Concat(hasBits(flags, unix.O_WRONLY), hasBits(flags, unix.O_RDWR))
		return []condition{slices.Concat(readOnly, hasBits(flags, unix.O_TRUNC)), forNeither}
	}
	// A terminal that may be read could be set, typed into, or made to signal its foreground.
	const fionbio, fionclex, fioclex = 0x5421, 0x5450, 0x5451
	var notHarmless condition
	for _, request := range []uint64{
		unix.TCGETS, unix.TIOCGWINSZ, unix.TIOCGPGRP, unix.TIOCINQ, fionbio, fionclex, fioclex, gateReceive, gateSend,
	} {
		notHarmless = append(notHarmless, isNot(1, request)...)
	}
	return map[string][]condition{
		"open":   opens(1),
		"openat": opens(2),
		"ioctl":  {notHarmless},
		"fcntl":  {slices.Concat(is(1, unix.F_SETFL), hasBits(2, unix.O_ASYNC))},
	}
}

// notTerminalBits are set in every ioctl but those numbered 0x54xx and a few
// unused ones. These are for terminals, pipes and descriptors; others can change a file's attributes.
const notTerminalBits = math.MaxUint32 &^ 0x54ff

func isNot(argument uint32, value uint64) condition {
	return condition{{Argument: argument, Operation: seccomp.NotEqual, Value: value}}
}

// hasBits holds if any of them is set.
func hasBits(argument uint32, bits uint64) condition {
	return condition{{Argument: argument, Operation: seccomp.BitsSet, Value: bits}}
}

// is compares an int. The kernel ignores the upper half of its register, so this must too.
func is(argument, value uint32) condition {
	c := condition{{Argument: argument, Operation: seccomp.BitsNotSet, Value: uint64(^value)}}
	for rest := value; rest != 0; rest &= rest - 1 {
		c = append(c, hasBits(argument, uint64(rest&-rest))...)
	}
	return c
}

// when matches a call for which any of the conditions holds.
func when(name string, conditions ...condition) []seccomp.NameWithConditions {
	var matches []seccomp.NameWithConditions
	for _, c := range conditions {
		matches = append(matches, seccomp.NameWithConditions{Name: name, Conditions: c})
	}
	return matches
}

// known returns those of the calls that this architecture has.
func known(calls string) []string {
	info, err := arch.GetInfo("")
	if err != nil {
		return nil // load reports it
	}
	return slices.DeleteFunc(strings.Fields(calls), func(name string) bool {
		_, ok := info.SyscallNames[name]
		return !ok
	})
}

// load is the library's LoadFilter, but returns the descriptor that some flags ask for.
func load(otherwise seccomp.Action, flags uintptr, groups ...seccomp.SyscallGroup) (int, error) {
	instructions, err := (&seccomp.Policy{DefaultAction: seccomp.ActionAllow, Syscalls: groups}).Assemble()
	if err != nil {
		return -1, err
	}
	// The default is the last instruction. The library would take none that has an errno of its own.
	instructions[len(instructions)-1] = bpf.RetConstant{Val: uint32(otherwise)}
	for i, instruction := range instructions {
		if instruction == (bpf.RetConstant{Val: uint32(actionIgnore)}) {
			instructions[i] = bpf.RetConstant{Val: uint32(seccomp.ActionErrno)}
		}
	}
	raw, err := bpf.Assemble(instructions)
	if err != nil {
		return -1, err
	}
	filter := make([]unix.SockFilter, len(raw))
	for i, r := range raw {
		filter[i] = unix.SockFilter{Code: r.Op, Jt: r.Jt, Jf: r.Jf, K: r.K}
	}
	program := unix.SockFprog{Len: uint16(len(filter)), Filter: &filter[0]}
	// Without this flag, some kernels slow every program down against attacks on its own threads.
	flags |= unix.SECCOMP_FILTER_FLAG_SPEC_ALLOW
	fd, _, errno := unix.Syscall(unix.SYS_SECCOMP,
		unix.SECCOMP_SET_MODE_FILTER, flags, uintptr(unsafe.Pointer(&program)))
	if errno != 0 {
		return -1, errno
	}
	return int(fd), nil
}

func canNotify() error {
	action := uint32(unix.SECCOMP_RET_USER_NOTIF)
	_, _, errno := unix.Syscall(unix.SYS_SECCOMP, unix.SECCOMP_GET_ACTION_AVAIL, 0, uintptr(unsafe.Pointer(&action)))
	if errno != 0 {
		return errno
	}
	return nil
}
