package proc

import (
	"time"
	"unsafe"

	"golang.org/x/sys/windows"
)

// jobProbe knows only how much the members of a job have worked. Windows shows neither what a thread waits for nor
// what is on its way through the console.
type jobProbe struct {
	blindProbe
	tree *jobTree
}

// jobAccounting is JOBOBJECT_BASIC_ACCOUNTING_INFORMATION.
type jobAccounting struct {
	// These count in units of 100 ns, and include the members that have ended.
	userTime, kernelTime int64
	_                    [2]int64
	_                    [4]uint32
}

func (p jobProbe) Activity(Scope) Activity {
	p.tree.mu.RLock()
	defer p.tree.mu.RUnlock()
	if p.tree.job == 0 {
		return Activity{}
	}
	var used jobAccounting
	// After a failure the times are zero, which means that they are not known.
	_ = windows.QueryInformationJobObject(p.tree.job, windows.JobObjectBasicAccountingInformation,
		uintptr(unsafe.Pointer(&used)), uint32(unsafe.Sizeof(used)), nil)
	return Activity{CPUTime: time.Duration(used.userTime+used.kernelTime) * 100 * time.Nanosecond}
}
