package testrun

import (
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"

	"github.com/tuiharness/tuiharness/core/fault"
)

const (
	snapshotExtension = ".txt"
	// suffixSeparator stands between a test's name and the name or the number of one of its snapshots.
	suffixSeparator = "--"
)

var (
	unsafeInName = regexp.MustCompile(`[^\pL\pN_.]+`)
	// plainName matches words with single spaces between them. No two such names get the same file name.
	plainName = regexp.MustCompile(`^[\pL\pN_][\pL\pN_.]*( [\pL\pN_.]+)*$`)
	// generatedName matches every file name that SnapshotPath makes.
	generatedName = regexp.MustCompile(`^[\pL\pN_-][\pL\pN_.-]*\.txt$`)
)

func safeName(name string) string {
	return strings.Trim(unsafeInName.ReplaceAllString(name, "-"), "-.")
}

// fileName turns a test's name into one that any file system takes. A name that loses something on the way
// gets a hash, so that it stays unique. Users' stored snapshots depend on this mapping.
func fileName(name string) string {
	const maxBytes = 100
	safe := safeName(name)
	if plainName.MatchString(name) && len(safe) <= maxBytes {
		return strings.ReplaceAll(name, " ", "-")
	}
	shortened := strings.ToValidUTF8(safe[:min(len(safe), maxBytes)], "")
	sum := sha256.Sum256([]byte(name))
	return fmt.Sprintf("%s-%x", shortened, sum[:3])
}

// SnapshotPath returns the file of a snapshot that was given a path, a name or neither. group is nil for a
// session outside any test. A test's snapshots that have no name are numbered, from the second on.
func SnapshotPath(group *Group, path, name string) (string, error) {
	if group != nil {
		group = group.owner()
	}
	switch {
	case path != "" && name != "":
		return "", fault.New(fault.Validation, "snapshot takes only one of path and name")
	case path != "":
		return path, nil
	case group == nil || group.snapshotDir == "":
		return "", fault.New(fault.Validation, "this snapshot needs a path").
			Suggest("Spawn through the tui fixture and take the snapshot in a test, which it is then named after.")
	default:
		stem := fileName(group.name) + group.snapshotSuffix(name)
		return filepath.Join(group.snapshotDir, stem+snapshotExtension), nil
	}
}

func (g *Group) snapshotSuffix(name string) string {
	if name != "" {
		return suffixSeparator + fileName(name)
	}
	g.mu.Lock()
	defer g.mu.Unlock()
	g.unnamedSnapshots++
	if g.unnamedSnapshots == 1 {
		return ""
	}
	return suffixSeparator + strconv.Itoa(g.unnamedSnapshots)
}
