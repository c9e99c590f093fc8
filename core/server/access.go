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

// CheckToken refuses a request without the bearer token, unless that is "". It compares hashes, so
// that the time taken shows not even the token's length.
func CheckToken(request *http.Request, token string) *fault.Error {
	given, ok := strings.CutPrefix(request.Header.Get("Authorization"), "Bearer ")
	got, want := sha256.Sum256([]byte(given)), sha256.Sum256([]byte(token))
	switch {
	case token == "":
	case !ok:
		return fault.New(fault.AuthRequired, "the server needs a token").Suggest("Set TUIHARNESS_TOKEN, or send it as Authorization: Bearer TOKEN.")
	case subtle.ConstantTimeCompare(got[:], want[:]) != 1:
		return fault.New(fault.AuthFailed, "the token is wrong").Suggest("Set TUIHARNESS_TOKEN to the one that the server was started with.")
	}
	return nil
}

// Refuse answers a request with an error of the catalog.
func Refuse(w http.ResponseWriter, status int, cause error) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_, _ = w.Write(api.Failure(cause).JSON()) // the client may have gone
}

func checkOrigins(origins []string) error {
	for _, origin := range origins {
		if parsed, err := url.Parse(origin); err != nil || parsed.Host == "" || parsed.Scheme+"://"+parsed.Host != origin || strings.Contains(origin, "*") {
			return fault.New(fault.Validation, "%s is not an origin such as https://app.example.com, without a path or a wildcard", fault.Quote(origin))
		}
	}
	return nil
}

// allowOrigin reports whether a page's origin is on the list, and if so tells the browser.
func allowOrigin(w http.ResponseWriter, request *http.Request, origins []string) bool {
	origin := request.Header.Get("Origin")
	if !slices.ContainsFunc(origins, func(allowed string) bool { return strings.EqualFold(allowed, origin) }) {
		return false
	}
	w.Header().Set("Vary", "Origin")
	w.Header().Set("Access-Control-Allow-Origin", origin)
	if request.Method == http.MethodOptions {
		w.Header().Set("Access-Control-Allow-Methods", http.MethodPost)
		w.Header().Set("Access-Control-Allow-Headers", request.Header.Get("Access-Control-Request-Headers"))
		w.Header().Set("Access-Control-Allow-Private-Network", "true")
	}
	return true
}
