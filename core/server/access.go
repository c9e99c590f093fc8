package server

import (
	"crypto/sha256"
	"crypto/subtle"
	"net/http"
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
