package main

import "os"

// currentEnviron sees the host's changes, because on Windows os.Environ asks the system each time.
func currentEnviron() []string { return os.Environ() }
