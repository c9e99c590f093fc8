package login

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/url"
	"time"

	"github.com/tuiharness/tuiharness/core/fault"
)

const maxRedirects = 5

// checkRedirect returns the address to deliver a redirect to, if it is the one that the consent page has asked
// for. Its errors show nothing of a refused URL, which may hold a code.
func checkRedirect(consentPage, redirect string) (*url.URL, error) {
	asked, askedErr := url.Parse(consentPage)
	got, gotErr := url.Parse(redirect)
	if askedErr != nil || gotErr != nil {
		return nil, fault.New(fault.LoginFailed, "the login's page or its redirect is not a URL")
	}
	listener, err := url.Parse(asked.Query().Get("redirect_uri"))
	if err != nil || !isLoopback(listener) {
		return nil, fault.New(fault.LoginFailed, "the login does not listen for its redirect on loopback")
	}
	if !reaches(got, listener) || got.Path != listener.Path {
		const message = "the redirect does not lead to the login's listener, %s, so it was not delivered"
		return nil, fault.New(fault.LoginFailed, message, listener)
	}
	if state := asked.Query().Get("state"); state == "" || got.Query().Get("state") != state {
		return nil, fault.New(fault.LoginFailed, "the redirect's state is not this login's, so it was not delivered")
	}
	listener.RawQuery = got.RawQuery
	return listener, nil
}

func isLoopback(address *url.URL) bool {
	host := address.Hostname()
	isLocalHost := host == "localhost" || net.ParseIP(host).IsLoopback()
	return address.Scheme == "http" && isLocalHost
}

func reaches(address, listener *url.URL) bool {
	return isLoopback(address) && address.Port() == listener.Port()
}

// deliver follows redirects, but only within the listener. Codex ends once its own page of success has been fetched.
func deliver(ctx context.Context, target *url.URL, timeout time.Duration) error {
	client := &http.Client{
		Transport: &http.Transport{DisableKeepAlives: true},
		Timeout:   timeout,
		CheckRedirect: func(next *http.Request, earlier []*http.Request) error {
			if !reaches(next.URL, target) || len(earlier) > maxRedirects {
				return http.ErrUseLastResponse
			}
			return nil
		},
	}
	request := &http.Request{Method: http.MethodGet, URL: target, Header: http.Header{}}
	response, err := client.Do(request.WithContext(ctx))
	if err == nil {
		return response.Body.Close()
	}
	// Only the inner error is shown, because the whole one has the URL with its code.
	if failure, ok := errors.AsType[*net.OpError](err); ok && failure.Op == "dial" {
		return fault.New(fault.LoginFailed, "cannot deliver the redirect: %v", failure)
	}
	// A login may end without answering. Its exit code then tells whether it has worked.
	return nil
}
