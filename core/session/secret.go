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

// minPartialSecret is the fewest bytes of a secret's start that are concealed. Fewer would match all over the screen.
const minPartialSecret = 3

// partialSecret conceals as much of a secret's line as has been typed, since the screen shows only that much. If the
// typing fails, that part stays concealed.
type partialSecret struct {
	session *Session
	typed   string
	// added is the entry that this has added to the session's secrets, or "".
	added string
}

func (p *partialSecret) extend(key string) {
	p.typed += key
	if strings.ContainsFunc(key, isLineEnd) {
		p.typed = ""
	}
	p.replaceEntry(strings.TrimSpace(p.typed))
}

// forget is for when the whole secret has been typed.
func (p *partialSecret) forget() { p.replaceEntry("") }

func (p *partialSecret) replaceEntry(entry string) {
	s := p.session
	s.mu.Lock()
	defer s.mu.Unlock()
	s.secrets = slices.DeleteFunc(slices.Clone(s.secrets), func(secret string) bool { return secret == p.added })
	p.added = ""
	if len(entry) >= minPartialSecret && !slices.Contains(s.secrets, entry) {
		s.secrets = WithSecret(s.secrets, entry)
		p.added = entry
	}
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

// keepRecordingPaused keeps a line end from ending SkipEcho until release is called. The keys of a secret that is
// typed slowly would otherwise be recorded one by one, where no search can find them.
func (s *Session) keepRecordingPaused() (release func()) {
	s.typingSecret.Store(true)
	return func() { s.typingSecret.Store(false) }
}

func (s *Session) resumeRecording() {
	defer s.syncRecording()
	s.mu.Lock()
	defer s.mu.Unlock()
	if r := s.activeRecorderLocked(); r != nil && r.paused {
		r.resume()
	}
}
