package server

import (
	"crypto/sha256"
	"crypto/subtle"
	"net/http"
	"net/url"
	"slices"
	"strings"

	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/fault"
)

// CheckToken refuses a request that lacks the bearer token. An empty token lets every request through.
func CheckToken(request *http.Request, token string) *fault.Error {
	if token == "" {
		return nil
	}
	given, isBearer := strings.CutPrefix(request.Header.Get("Authorization"), "Bearer ")
	if !isBearer {
		return fault.New(fault.AuthRequired, "the server needs a token").
			Suggest("Set TUIHARNESS_TOKEN, or send it as Authorization: Bearer TOKEN.")
	}
	if !EqualSecrets(given, token) {
		return fault.New(fault.AuthFailed, "the token is wrong").
			Suggest("Set TUIHARNESS_TOKEN to the one that the server was started with.")
	}
	return nil
}

// EqualSecrets compares hashes, so that the time it takes does not even reveal a secret's length.
func EqualSecrets(a, b string) bool {
	hashOfA := sha256.Sum256([]byte(a))
	hashOfB := sha256.Sum256([]byte(b))
	return subtle.ConstantTimeCompare(hashOfA[:], hashOfB[:]) == 1
}

// Refuse answers a request with an error of the catalog.
func Refuse(w http.ResponseWriter, status int, cause error) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(api.Failure(cause).JSON()) // The client may have gone.
}

func checkOrigins(origins []string) error {
	for _, origin := range origins {
		if !isOrigin(origin) {
			return fault.New(fault.Validation,
				"%s is not an origin such as https://app.example.com, without a path or a wildcard",
				fault.Quote(origin))
		}
	}
	return nil
}

// isOrigin reports whether a text is a scheme and one host, and nothing more.
func isOrigin(text string) bool {
	parsed, err := url.Parse(text)
	if err != nil || parsed.Host == "" {
		return false
	}
	return text == parsed.Scheme+"://"+parsed.Host && !strings.Contains(text, "*")
}

// allowsPage reports whether a web page may make a request. Pages get only the threads, and only from the
// configured origins.
func (d *Daemon) allowsPage(origin, path string) bool {
	if !strings.HasPrefix(path, threadsPath) {
		return false
	}
	return slices.ContainsFunc(d.Origins, func(allowed string) bool { return strings.EqualFold(allowed, origin) })
}

// addCORSHeaders tells the browser that the page may read the response.
func addCORSHeaders(w http.ResponseWriter, request *http.Request) {
	header := w.Header()
	header.Set("Vary", "Origin")
	header.Set("Access-Control-Allow-Origin", request.Header.Get("Origin"))
	if request.Method == http.MethodOptions {
		header.Set("Access-Control-Allow-Methods", http.MethodPost)
		header.Set("Access-Control-Allow-Headers", request.Header.Get("Access-Control-Request-Headers"))
		header.Set("Access-Control-Allow-Private-Network", "true")
	}
}
