package login

import (
	"net/url"
	"regexp"
	"strings"
)

const (
	// labelledSecret is a value after a word such as "token". Its group is the label, which stays.
	labelledSecret = `((?:code|token|state|secret|key|verifier)"?\s*[=:]\s*"?|bearer\s+)[^\s&"]{6,}`
	// bareSecret is an API key or a JSON web token.
	bareSecret = `\b(?:sk-|eyJ)[\w.*-]{8,}`
)

var anySecret = regexp.MustCompile(`(?i)` + labelledSecret + `|` + bareSecret)

// hideSecrets takes the given secrets out of a program's output, and whatever looks like one.
func hideSecrets(output string, secrets ...string) string {
	for _, secret := range secrets {
		if secret != "" {
			output = strings.NewReplacer(secret, "***", url.QueryEscape(secret), "***").Replace(output)
		}
	}
	return anySecret.ReplaceAllString(output, "$1***")
}
