package procfs

import (
	"os"
	"os/exec"
	"slices"
	"testing"
)

func TestParseStat(t *testing.T) {
	cases := map[string]Stat{
		"12 (cat) S 3 45 45 34816 45":      {State: Sleeping, Parent: 3, Group: 45, Terminal: 34816},
		"12 (a) R 1 (b c) Z 0 100 45 0 -1": {State: Zombie, Parent: 0, Group: 100},
		"12 (cut) S 3 4":                   {},
		"":                                 {},
	}
	for text, want := range cases {
		got, ok := parseStat([]byte(text))
		if got != want || ok != (want != Stat{}) {
			t.Errorf("%q gives %+v, %v", text, got, ok)
		}
	}
}

func TestDescendantsFollowsAChildsLife(t *testing.T) {
	child := exec.Command("cat")
	input, err := child.StdinPipe()
	if err != nil {
		t.Fatal(err)
	}
	if err := child.Start(); err != nil {
		t.Fatal(err)
	}
	if got := Descendants(os.Getpid()); !slices.Equal(got, []int{child.Process.Pid}) {
		t.Errorf("while %d runs: %v", child.Process.Pid, got)
	}
	if got := processes.children()[os.Getpid()]; !slices.Equal(got, []int{child.Process.Pid}) {
		t.Errorf("while %d runs, the table has %v", child.Process.Pid, got)
	}
	input.Close()
	if err := child.Wait(); err != nil {
		t.Fatal(err)
	}
	if got := Descendants(os.Getpid()); len(got) != 0 {
		t.Errorf("after its end: %v", got)
	}
}

// /proc gives 0 as the parent of a process whose parent is outside its namespace.
func TestThereIsNoProcessZero(t *testing.T) {
	if stat, ok := ReadStat(Dir(0)); ok {
		t.Errorf("got %+v", stat)
	}
}
