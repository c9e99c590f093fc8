//go:build unix

package tuitest_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/tuiharness/tuiharness/bindings/go/tuitest"
)

func TestAModelEndsWithItsTest(t *testing.T) {
	t.Parallel()
	var model *tuitest.Model
	ask := func() error {
		response, err := http.Post(model.URL+"/v1/responses", "", strings.NewReader(`{"input": "hello"}`))
		if err != nil {
			return err
		}
		return response.Body.Close()
	}
	t.Run("inside", func(t *testing.T) {
		model = tuitest.StartModel(t, map[string]string{"bye": "Bye"})
		model.Script(map[string]string{"hello": "Hi"})
		if err := ask(); err != nil || model.Requests()[0].Unscripted != "" {
			t.Errorf("the requests are %+v, and the error is %v", model.Requests(), err)
		}
	})
	if err := ask(); err == nil {
		t.Error("the model still answers")
	}
}
