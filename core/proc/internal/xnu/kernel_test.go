//go:build linux || darwin

package xnu

import (
	"os"
	"slices"
	"syscall"
	"testing"
)

// On a Mac this checks the numbers and layouts of kernel_darwin.go. On Linux it holds the fake to the same answers.
func TestTheSystemDescribesThisProcess(t *testing.T) {
	var kernel Kernel = System{}
	pid := os.Getpid()
	if !slices.Contains(kernel.Pids(), pid) || !slices.Contains(kernel.GroupPids(syscall.Getpgrp()), pid) {
		t.Error("it is not listed")
	}
	own, _ := kernel.Identity(pid)
	parent, _ := kernel.Identity(os.Getppid())
	if own.ID == 0 || own.ID == parent.ID || own.ParentID != parent.ID {
		t.Errorf("it is %+v, and its parent %+v", own, parent)
	}
	if status, _ := kernel.Status(pid); status != (Status{Parent: os.Getppid(), Group: syscall.Getpgrp()}) {
		t.Errorf("its status is %+v", status)
	}
	if task, _ := kernel.Task(pid); !task.Running || task.Switches == 0 {
		t.Errorf("its task is %+v", task)
	}
	arguments, environment, _ := Command(kernel, pid)
	if !slices.Equal(arguments, os.Args) || !slices.Contains(environment, os.Environ()[0]) {
		t.Errorf("it has the arguments %q and %d variables", arguments, len(environment))
	}
}
