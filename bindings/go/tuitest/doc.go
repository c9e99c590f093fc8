// Package tuitest tests terminal programs from go test. It runs a program in a real terminal inside the test's own
// process, and needs no cgo, no daemon and no other file.
//
//	func TestMain(m *testing.M) { tuitest.Main(m, main) }
//
//	func TestAddingAnItem(t *testing.T) {
//		t.Parallel()
//		term := tuitest.SpawnMain(t, tuitest.WithSize(60, 10))
//		term.Submit("Buy milk")
//		tuitest.Expect(t, term).ToShow("1 left")
//		tuitest.Expect(t, term).ToMatchSnapshot()
//	}
//
// Input returns when the program has reacted, and assertions retry until a timeout, so a test never sleeps. A call that
// fails ends the test as t.Fatal does, with the screen in its message. It must therefore be made on the test's own
// goroutine. [Call] returns an error instead. When the test ends, its programs and all of their descendants end too. If
// it has failed, it logs their last screens and the path of a trace, which is a web page with every step.
//
// # Flags of go test
//
//	-tuitest.update        rewrite the snapshots that differ
//	-tuitest.trace MODE    when to write a trace: on-failure (the default), on or off
//	-tuitest.tracedir DIR  where to write it, instead of tui-traces or, with -artifacts, the test's artifact directory
//
// TUITEST_UPDATE=1 updates too, and suits go test ./..., where other packages would refuse the flag. So does -update,
// if [Main], the test or a package such as teatest has defined it.
package tuitest
