package model

import (
	"encoding/json"
	"io"
	"net/http"
	"strings"

	"github.com/tidwall/gjson"

	"github.com/tuiharness/tuiharness/core/agent/model/wire"
)

const (
	maxBodyBytes = 64 << 20
	// Name is the one model that the services list. A request may name any other.
	Name = "scripted"
)

// routes serves each service at the paths that it has under its own host.
func (s *Server) routes() http.Handler {
	routes := http.NewServeMux()
	routes.Handle("POST /v1/messages", reading(wire.Anthropic{}, s.generate))
	routes.Handle("POST /v1/messages/count_tokens", reading(wire.Anthropic{}, countTokens))
	// OpenAI's clients take the version as a part of their base URL, where it is easily left out.
	for _, version := range []string{"/v1", ""} {
		routes.Handle("POST "+version+"/chat/completions", reading(wire.Chat{}, s.generate))
		routes.Handle("POST "+version+"/responses", reading(wire.Responses{}, s.generate))
		routes.Handle("POST "+version+"/responses/input_tokens", reading(wire.Responses{}, countTokens))
	}
	for _, version := range []string{"/v1", "/v1beta", "/v1alpha", ""} {
		routes.HandleFunc("POST "+version+"/models/{model}", s.serveGemini)
		routes.HandleFunc("GET "+version+"/models", listModels)
		routes.HandleFunc("GET "+version+"/models/{model}", describeModel)
	}
	routes.HandleFunc("/", notFound)
	return routes
}

// exchange is one request that has been read, and the way back to its client.
type exchange struct {
	format  wire.Format
	request *wire.Request
	out     *wire.Output
}

func reading(format wire.Format, handle func(exchange)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		raw, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBodyBytes))
		if err != nil || !json.Valid(raw) {
			format.Fail(w, http.StatusBadRequest, "the request is not JSON, or is too large")
			return
		}
		request, err := format.Read(r, gjson.ParseBytes(raw))
		if err != nil {
			format.Fail(w, http.StatusBadRequest, err.Error())
			return
		}
		handle(exchange{format, request, &wire.Output{Writer: w, Client: r.Context()}})
	}
}

func (s *Server) serveGemini(w http.ResponseWriter, r *http.Request) {
	_, method, _ := strings.Cut(r.PathValue("model"), ":")
	switch method {
	case "generateContent", "streamGenerateContent":
		reading(wire.Gemini{}, s.generate)(w, r)
	case "countTokens":
		reading(wire.Gemini{}, countTokens)(w, r)
	default:
		notFound(w, r)
	}
}

func countTokens(e exchange) {
	wire.WriteJSON(e.out.Writer, http.StatusOK, e.format.TokenCount(inputTokens(e.request)))
}

func listModels(w http.ResponseWriter, r *http.Request) {
	wire.WriteJSON(w, http.StatusOK, formatOf(r).Models([]string{Name}))
}

func describeModel(w http.ResponseWriter, r *http.Request) {
	wire.WriteJSON(w, http.StatusOK, formatOf(r).Model(r.PathValue("model")))
}

func notFound(w http.ResponseWriter, r *http.Request) {
	formatOf(r).Fail(w, http.StatusNotFound, "the scripted model does not serve "+r.Method+" "+r.URL.Path)
}

// formatOf tells the service from what its clients always send, for a path that several of them have.
func formatOf(r *http.Request) wire.Format {
	switch {
	case r.Header.Get("Anthropic-Version") != "":
		return wire.Anthropic{}
	case r.Header.Get("X-Goog-Api-Key") != "", r.URL.Query().Has("key"), strings.HasPrefix(r.URL.Path, "/v1beta/"):
		return wire.Gemini{}
	default:
		return wire.Chat{}
	}
}
