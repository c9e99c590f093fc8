package api_test

import "testing"

func TestAnUnclearRunIsRefusedBeforeAnySnapshotIsRemoved(t *testing.T) {
	d := parallelDriver(t)
	withoutTests := object{"path": "test_a.py", "snapshot_dir": t.TempDir()}
	d.fails("obsolete_snapshots", object{"files": []object{withoutTests}}, "VALIDATION_ERROR", "tests")
	unknown := object{"path": "test_a.py", "snapshot_dir": t.TempDir(), "tests": []object{{"status": "ok"}}}
	d.fails("obsolete_snapshots", object{"files": []object{unknown}}, "VALIDATION_ERROR", "status")
	d.fails("obsolete_snapshots", object{"dir_patterns": []string{"["}}, "VALIDATION_ERROR", "pattern")
	d.fails("used_snapshots", object{"skip": -1}, "VALIDATION_ERROR", "skip")
}
