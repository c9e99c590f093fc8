//go:build amd64 || arm64

package confine

import (
	"fmt"
	"unsafe"

	"golang.org/x/sys/unix"
)

// This file makes the three calls of landlock(7) itself, because go-landlock restricts all threads of a process.

// The versions of Landlock that have added something.
const (
	withRefer    = 2 // Linux 5.19
	withTruncate = 3 // Linux 6.2
	withIoctl    = 5 // Linux 6.10
	withScopes   = 6 // Linux 6.12
)

const (
	// fileRights are those that apply to a file which is not a directory.
	fileRights = unix.LANDLOCK_ACCESS_FS_WRITE_FILE | unix.LANDLOCK_ACCESS_FS_TRUNCATE |
		unix.LANDLOCK_ACCESS_FS_IOCTL_DEV
	directoryRights = unix.LANDLOCK_ACCESS_FS_REMOVE_DIR | unix.LANDLOCK_ACCESS_FS_REMOVE_FILE |
		unix.LANDLOCK_ACCESS_FS_MAKE_CHAR | unix.LANDLOCK_ACCESS_FS_MAKE_DIR | unix.LANDLOCK_ACCESS_FS_MAKE_REG |
		unix.LANDLOCK_ACCESS_FS_MAKE_SOCK | unix.LANDLOCK_ACCESS_FS_MAKE_FIFO | unix.LANDLOCK_ACCESS_FS_MAKE_BLOCK |
		unix.LANDLOCK_ACCESS_FS_MAKE_SYM
)

// devices are what a terminal program cannot do without.
var devices = []string{"/dev/null", "/dev/zero", "/dev/tty", "/dev/ptmx", "/dev/pts"}

func landlockVersion() (int, error) {
	version, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, 0, 0, unix.LANDLOCK_CREATE_RULESET_VERSION)
	if errno != 0 {
		return 0, fmt.Errorf("this kernel does not offer Landlock, which came with Linux 5.13 (%w)", errno)
	}
	return int(version), nil
}

// restrictionsOf returns all that a version can forbid, apart from reading and executing.
func restrictionsOf(version int) unix.LandlockRulesetAttr {
	restricted := unix.LandlockRulesetAttr{Handled_access_fs: unix.LANDLOCK_ACCESS_FS_WRITE_FILE | directoryRights}
	if version >= withRefer {
		restricted.Handled_access_fs |= unix.LANDLOCK_ACCESS_FS_REFER
	}
	if version >= withTruncate {
		restricted.Handled_access_fs |= unix.LANDLOCK_ACCESS_FS_TRUNCATE
	}
	if version >= withIoctl {
		restricted.Handled_access_fs |= unix.LANDLOCK_ACCESS_FS_IOCTL_DEV
	}
	if version >= withScopes {
		restricted.Scoped = unix.LANDLOCK_SCOPE_SIGNAL
	}
	return restricted
}

func restrictFiles(version int, writable []string) error {
	restricted := restrictionsOf(version)
	address := unsafe.Pointer(&restricted)
	ruleset, _, errno := unix.Syscall(unix.SYS_LANDLOCK_CREATE_RULESET, uintptr(address), unsafe.Sizeof(restricted), 0)
	if errno != 0 {
		return fmt.Errorf("cannot make a Landlock ruleset: %w", errno)
	}
	defer unix.Close(int(ruleset))

	for _, path := range devices {
		_ = allow(ruleset, path, restricted.Handled_access_fs&fileRights) // A container need not have them all.
	}
	for _, path := range writable {
		if err := allow(ruleset, path, restricted.Handled_access_fs); err != nil {
			return fmt.Errorf("cannot allow writing to %s: %w", path, err)
		}
	}
	if _, _, errno := unix.Syscall(unix.SYS_LANDLOCK_RESTRICT_SELF, ruleset, 0, 0); errno != 0 {
		return fmt.Errorf("cannot enforce a Landlock ruleset: %w", errno)
	}
	return nil
}

func allow(ruleset uintptr, path string, rights uint64) error {
	fd, err := unix.Open(path, unix.O_PATH|unix.O_CLOEXEC, 0)
	if err != nil {
		return err
	}
	defer unix.Close(fd)
	var status unix.Stat_t
	if err := unix.Fstat(fd, &status); err != nil {
		return err
	}
	if status.Mode&unix.S_IFMT != unix.S_IFDIR {
		rights &= fileRights
	}
	rule := unix.LandlockPathBeneathAttr{Allowed_access: rights, Parent_fd: int32(fd)}
	_, _, errno := unix.Syscall6(unix.SYS_LANDLOCK_ADD_RULE,
		ruleset, unix.LANDLOCK_RULE_PATH_BENEATH, uintptr(unsafe.Pointer(&rule)), 0, 0, 0)
	if errno != 0 {
		return errno
	}
	return nil
}
