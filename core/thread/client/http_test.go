package client

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/local"
)

const titleFrame = `aui-state:[{"type":"set","path":["title"],"value":"new"}]` + "\n"

func backend(t *testing.T, handle http.HandlerFunc) string {
	server := httptest.NewServer(handle)
	t.Cleanup(server.Close)
	return server.URL
}

// lastState reads a request's stream to its end.
func lastState(t *testing.T, request HTTPRequest) (string, error) {
	stream := Open(request.Run)
	defer stream.Close()
	last := ""
	for {
		state, done, err := stream.Next(t.Context())
		if done || err != nil {
			return last, err
		}
		last = fmt.Sprintf("%s", state)
	}
}

func TestTheResponseAppliesToThePostedState(t *testing.T) {
	url := backend(t, func(w http.ResponseWriter, request *http.Request) {
		body, _ := io.ReadAll(request.Body)
		if want := `{"commands":[],"model":"m","state":{"own":1},"threadId":"t"}`; string(body) != want {
			t.Errorf("the body is %s", body)
		}
		if key := request.Header.Get("X-Key"); key != "k" {
			t.Errorf("the header is %q", key)
		}
		fmt.Fprint(w, titleFrame)
	})
	state, err := lastState(t, HTTPRequest{
		URL: url, ThreadID: "t", State: json.RawMessage(`{"own":1}`), Headers: map[string]string{"X-Key": "k"},
		Body: map[string]json.RawMessage{"model": []byte(`"m"`), "threadId": []byte(`"other"`)},
	})
	if state != `{"own":1,"title":"new"}` || err != nil {
		t.Errorf("got %s and %v", state, err)
	}
}

func TestARequestOverALocalSocket(t *testing.T) {
	dir, err := os.MkdirTemp("", "thread") // The test's own directory can be too long for a socket.
	if err != nil {
		t.Fatal(err)
	}
	defer os.RemoveAll(dir)
	socket := filepath.Join(dir, "socket")
	listener, err := local.Listen(socket)
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	go func() {
		_ = http.Serve(listener, http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) {
			fmt.Fprint(w, titleFrame)
		}))
	}()
	request := HTTPRequest{URL: "http://localhost/", Socket: socket}
	if state, err := lastState(t, request); state != `{"title":"new"}` || err != nil {
		t.Errorf("got %s and %v", state, err)
	}

	request = HTTPRequest{URL: "http://localhost/?key=secret", Socket: socket + "-missing"}
	_, err = lastState(t, request)
	if fault.From(err).Code != fault.ConnectionFailed || strings.Contains(err.Error(), "secret") {
		t.Errorf("got %v", err)
	}
}

func TestAFailedRequestStillGivesTheStatesBeforeItsFailure(t *testing.T) {
	for _, c := range []struct {
		status               int
		body, state, failure string
	}{
		{status: http.StatusTeapot, body: "no tea", failure: "Status 418: no tea"},
		{status: http.StatusOK, body: "3:\"broken\"\n" + titleFrame, state: `{"title":"new"}`, failure: "broken"},
		{status: http.StatusOK, body: titleFrame + "aui-", state: `{"title":"new"}`, failure: "middle of a line"},
	} {
		url := backend(t, func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(c.status)
			fmt.Fprint(w, c.body)
		})
		state, err := lastState(t, HTTPRequest{URL: url})
		if state != c.state || !strings.Contains(fmt.Sprint(err), c.failure) {
			t.Errorf("%q gives %s and %v", c.body, state, err)
		}
	}
}

func TestAStateArrivesWhileTheResponseIsOpenAndCloseAbortsIt(t *testing.T) {
	aborted := make(chan struct{})
	url := backend(t, func(w http.ResponseWriter, request *http.Request) {
		_, _ = io.Copy(io.Discard, request.Body) // A server notices a disconnect only after it has read the body.
		fmt.Fprint(w, titleFrame)
		w.(http.Flusher).Flush()
		<-request.Context().Done()
		close(aborted)
	})
	stream := Open(HTTPRequest{URL: url}.Run)
	if state, _, err := stream.Next(t.Context()); fmt.Sprintf("%s", state) != `{"title":"new"}` {
		t.Errorf("got %s and %v", state, err)
	}
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	if _, _, err := stream.Next(cancelled); fault.From(err).Code != fault.Cancelled {
		t.Errorf("got %v", err)
	}
	stream.Close()
	<-aborted
}
