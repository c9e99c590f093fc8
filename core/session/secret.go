package session

import (
	"slices"
	"strings"
)

// WithSecret returns a list of secrets with each line of text added. It leaves the given list as it is.
func WithSecret(secrets []string, text string) []string {
	secrets = slices.Clone(secrets)
	for _, line := range strings.FieldsFunc(text, isLineEnd) {
		secret := strings.TrimSpace(line)
		if secret != "" && !slices.Contains(secrets, secret) {
			secrets = append(secrets, secret)
		}
	}
	// The longest comes first, so that a secret that contains another is hidden whole.
	slices.SortFunc(secrets, func(a, b string) int { return len(b) - len(a) })
	return secrets
}

func isLineEnd(char rune) bool { return char == '\r' || char == '\n' }

// Conceal keeps text out of failures and recordings from now on, also where the program shows it.
func (s *Session) Conceal(text string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.secrets = WithSecret(s.secrets, text)
}

// Secrets returns what has been concealed.
func (s *Session) Secrets() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.secrets
}

// SkipEcho keeps output out of the recording until a line ends or resume is called, since a line editor may echo a
// secret in any form. The recording goes on from the screen as it is then.
func (s *Session) SkipEcho() (resume func()) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if r := s.activeRecorderLocked(); r != nil {
		r.paused = true
	}
	return s.resumeRecording
}

func (s *Session) resumeRecording() {
	defer s.syncRecording()
	s.mu.Lock()
	defer s.mu.Unlock()
	if r := s.activeRecorderLocked(); r != nil && r.paused {
		r.resume()
	}
}
