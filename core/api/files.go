package api

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"
)

// sharedFile is the mode of a file that holds nothing private, before the umask.
const sharedFile = 0o666

var (
	unsafeInName = regexp.MustCompile(`[^\pL\pN_.]+`)
	// plainName is a name whose file name no other plain name has.
	plainName = regexp.MustCompile(`^[\pL\pN_][\pL\pN_.]*( [\pL\pN_.]+)*$`)
)

// fileName turns a test's name into one that any file system takes. Stored snapshots depend on it.
func fileName(name string) string {
	const maxBytes = 100
	safe := strings.Trim(unsafeInName.ReplaceAllString(name, "-"), "-.")
	if plainName.MatchString(name) && len(safe) <= maxBytes {
		return strings.ReplaceAll(name, " ", "-")
	}
	sum := sha256.Sum256([]byte(name))
	return fmt.Sprintf("%s-%x", strings.ToValidUTF8(safe[:min(len(safe), maxBytes)], ""), sum[:3])
}
