//go:build unix && !linux && !darwin

package proc

var native Backend = portableBackend{}

// eraseUTF8 is 0 because not all of these systems have IUTF8.
const eraseUTF8 = 0

// defaultKeeper returns "", because these systems have no keeper.
func defaultKeeper() string { return "" }
