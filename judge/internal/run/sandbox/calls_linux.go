//go:build !portable

package sandbox

// allowedCalls reach nothing but the caller's own processes and the files that
// Landlock allows; seccomp_linux.go narrows a few by their arguments. Any other
// call fails as if the kernel were too old, which libraries know how to take.
const allowedCalls = `
	read readv pread64 preadv preadv2 write writev pwrite64 pwritev pwritev2 lseek sendfile splice tee
	copy_file_range open openat creat close close_range dup dup2 dup3 fcntl ioctl flock pipe pipe2
	stat lstat fstat newfstatat statx statfs fstatfs access faccessat faccessat2 readlink readlinkat
	getdents getdents64 getcwd chdir fchdir umask mkdir mkdirat rmdir unlink unlinkat mknod mknodat
	rename renameat renameat2 link linkat symlink symlinkat ftruncate fallocate
	fsync fdatasync fadvise64 readahead utimensat

	brk mmap munmap mremap mprotect madvise msync mincore membarrier mlock mlock2 mlockall munlock munlockall

	clone fork vfork execve execveat exit exit_group wait4 waitid setpgid setsid
	arch_prctl prctl set_tid_address set_robust_list rseq futex restart_syscall
	sched_yield sched_getaffinity sched_setaffinity sched_getparam sched_getscheduler
	sched_get_priority_min sched_get_priority_max getpriority setpriority getcpu
	getrlimit setrlimit prlimit64 getrusage times sysinfo uname getrandom capget
	getpid getppid gettid getpgid getpgrp getsid
	getuid geteuid getresuid getgid getegid getresgid getgroups
	setuid setreuid setresuid setgid setregid setresgid

	kill tkill tgkill rt_sigaction rt_sigprocmask rt_sigreturn rt_sigpending rt_sigsuspend rt_sigtimedwait
	sigaltstack signalfd signalfd4 pause alarm getitimer setitimer

	time gettimeofday clock_gettime clock_getres clock_nanosleep nanosleep
	timer_create timer_delete timer_settime timer_gettime timer_getoverrun
	timerfd_create timerfd_settime timerfd_gettime

	poll ppoll select pselect6 eventfd eventfd2
	epoll_create epoll_create1 epoll_ctl epoll_wait epoll_pwait epoll_pwait2

	socketpair sendto sendmsg recvfrom recvmsg shutdown getsockopt setsockopt getsockname getpeername`

// truncatingCalls are allowed only where Landlock confines truncation. Elsewhere they fail as
// unknown calls do: a filter can read neither the path of the one nor the flags of the other.
const truncatingCalls = `truncate openat2`

// refusedCalls fail with "operation not permitted", since a program may well report that to its user.
const refusedCalls = `
	socket connect bind listen ptrace process_vm_readv process_vm_writev
	chmod fchmod fchmodat fchmodat2 chown fchown lchown fchownat utime utimes futimesat`

// ignoredCalls succeed and do nothing. Mono aborts if it cannot set a thread's priority,
// and the call could name any process.
const ignoredCalls = `sched_setscheduler`
