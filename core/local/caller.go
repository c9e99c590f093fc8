package local

import (
	"path/filepath"
	"strings"
)

// Absolute makes a path mean the same in another process, such as the daemon. It leaves "" as it is, which stands
// for no path, and so it does with any path if the working directory is gone.
func Absolute(path string) string {
	if path == "" {
		return ""
	}
	resolved, err := filepath.Abs(path)
	if err != nil {
		return path
	}
	return resolved
}

// Variables turns what os.Environ gives into a map, as the parameter base_env takes it.
func Variables(environ []string) map[string]string {
	variables := map[string]string{}
	for _, variable := range environ {
		if name, value, ok := strings.Cut(variable, "="); ok && name != "" {
			variables[name] = value
		}
	}
	return variables
}
