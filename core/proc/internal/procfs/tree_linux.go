package procfs

import (
	"slices"
	"sync"
	"syscall"
	"unsafe"
)

// processTable remembers the parent of every process, so that finding a tree costs one listing of /proc instead of
// a read for each entry. It serves the kernels that are built without the files that list a thread's children.
type processTable struct {
	mu    sync.Mutex
	byPid map[int]process
}

type process struct {
	// inode is that of the process's directory. It tells the process from a later one with the same pid.
	inode  uint64
	parent int
}

var processes = processTable{byPid: map[int]process{}}

// Descendants returns all processes below the roots.
func Descendants(roots ...int) []int {
	if hasChildrenFiles() {
		return walk(roots, childrenOf)
	}
	children := processes.children()
	return walk(roots, func(parent int) []int { return children[parent] })
}

func walk(roots []int, childrenOf func(parent int) []int) []int {
	isFound := map[int]bool{}
	for _, root := range roots {
		isFound[root] = true
	}
	var found []int
	// An orphan may move to a root during the first pass.
	for range 2 {
		for queue := slices.Clone(roots); len(queue) > 0; queue = queue[1:] {
			for _, child := range childrenOf(queue[0]) {
				if !isFound[child] {
					isFound[child] = true
					found = append(found, child)
					queue = append(queue, child)
				}
			}
		}
	}
	return found
}

var hasChildrenFiles = sync.OnceValue(func() bool {
	own := syscall.Getpid()
	return syscall.Access(childrenPath(own, own), syscall.F_OK) == nil
})

func childrenPath(pid, tid int) string {
	return Dir(pid) + "/task/" + Itoa(uint64(tid)) + "/children"
}

func childrenOf(pid int) []int {
	var children []int
	for _, tid := range Numbers(Dir(pid) + "/task") {
		for list := readWhole(childrenPath(pid, tid)); len(list) > 0; list = nextField(list) {
			children = append(children, Atoi(list))
		}
	}
	return children
}

// readWhole returns nothing for a file that is gone.
func readWhole(path string) []byte {
	fd, err := syscall.Open(path, syscall.O_RDONLY|syscall.O_CLOEXEC, 0)
	if err != nil {
		return nil
	}
	defer syscall.Close(fd)
	var whole []byte
	var buffer [512]byte
	for {
		count, _ := syscall.Read(fd, buffer[:])
		if count <= 0 {
			return whole
		}
		whole = append(whole, buffer[:count]...)
	}
}

// children returns the children of every process, by the parent's pid.
func (t *processTable) children() map[int][]int {
	t.mu.Lock()
	defer t.mu.Unlock()
	inodes := listProcesses(len(t.byPid))
	for pid, known := range t.byPid {
		if inodes[pid] != known.inode {
			delete(t.byPid, pid)
		}
	}
	t.readParents(inodes)
	t.readParents(inodes) // A parent may have ended during the first pass.

	children := make(map[int][]int)
	for pid, known := range t.byPid {
		children[known.parent] = append(children[known.parent], pid)
	}
	return children
}

// readParents brings the table up to date for the listed processes.
func (t *processTable) readParents(inodes map[int]uint64) {
	var stale []int
	for pid := range inodes {
		if t.isStale(pid) {
			stale = append(stale, pid)
		}
	}
	for _, pid := range stale {
		if stat, ok := ReadStat(Dir(pid)); ok {
			t.byPid[pid] = process{inode: inodes[pid], parent: stat.Parent}
		} else {
			delete(t.byPid, pid)
		}
	}
}

// isStale reports whether a process is new, or has lost its parent and so has another one by now.
func (t *processTable) isStale(pid int) bool {
	known, ok := t.byPid[pid]
	if !ok {
		return true
	}
	_, parentExists := t.byPid[known.parent]
	return !parentExists && known.parent != 0
}

// direntHeader is the fixed start of the kernel's struct linux_dirent64. The entry's name follows it.
type direntHeader struct {
	inode  uint64
	_      int64
	length uint16
}

const direntNameOffset = unsafe.Offsetof(syscall.Dirent{}.Name)

// listProcesses returns the inode of each process's directory, which syscall.ParseDirent does not give.
func listProcesses(expected int) map[int]uint64 {
	inodes := make(map[int]uint64, expected)
	readDirectory(Root, func(entries []byte) {
		for len(entries) > 0 {
			header := (*direntHeader)(unsafe.Pointer(&entries[0]))
			if pid := Atoi(entries[direntNameOffset:header.length]); pid != 0 {
				inodes[pid] = header.inode
			}
			entries = entries[header.length:]
		}
	})
	return inodes
}
