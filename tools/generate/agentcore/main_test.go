package main

import (
	"os"
	"path/filepath"
	"testing"
)

func TestTheCommittedFileIsCurrent(t *testing.T) {
	if err := update(filepath.Join("..", "..", "..", outputPath), true); err != nil {
		t.Error(err)
	}
}

func TestCheckingRefusesAStaleFileAndLeavesIt(t *testing.T) {
	path := filepath.Join(t.TempDir(), "agentcore.ts")
	if err := os.WriteFile(path, []byte("stale"), 0o600); err != nil {
		t.Fatal(err)
	}
	if update(path, true) == nil {
		t.Error("a stale file has passed the check")
	}
	if content, _ := os.ReadFile(path); string(content) != "stale" {
		t.Errorf("the check has written %q", content)
	}
	if err := update(path, false); err != nil {
		t.Fatal(err)
	}
	if err := update(path, true); err != nil {
		t.Errorf("after writing: %v", err)
	}
}
