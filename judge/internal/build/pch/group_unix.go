//go:build unix

package pch

import (
	"os/exec"

	"golang.org/x/sys/unix"
)

// startGroup starts cmd in a process group of its own, out of reach of the terminal's Ctrl-C.
func startGroup(cmd *exec.Cmd) error {
	cmd.SysProcAttr = &unix.SysProcAttr{Setpgid: true}
	return cmd.Start()
}

// killGroup ends what startGroup started, with its children.
func killGroup(cmd *exec.Cmd) {
	_ = unix.Kill(-cmd.Process.Pid, unix.SIGKILL) // it may have just finished
}
