package server_test

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/core/server"
)

func TestWhoMayConnect(t *testing.T) {
	daemon := serve(t, server.Config{MaxConnections: 1})
	if !strings.HasPrefix(daemon.TCPAddr(), "127.0.0.1:") {
		t.Errorf("it listens on %s", daemon.TCPAddr())
	}
	connect(t, daemon, "/v1").expect("ping", "{}", "result.status", `"ok"`)
	bearer := []string{"Bearer " + token}
	for status, headers := range map[int][]http.Header{
		http.StatusUnauthorized:       {{}, {"Authorization": {"Bearer secre"}}},
		http.StatusForbidden:          {{"Authorization": bearer, "Origin": {"http://" + daemon.TCPAddr()}}},
		http.StatusServiceUnavailable: {{"Authorization": bearer}},
	} {
		for _, header := range headers {
			if _, response, err := dial(daemon, "/v1", header); err == nil || response.StatusCode != status {
				t.Errorf("%v: got %v, want %d", header, err, status)
			}
		}
	}
	if _, err := sdk.Connect(sdk.WithSocket(daemon.Socket), sdk.WithToken("")); sdk.ErrorCode(err) != "AUTH_REQUIRED" {
		t.Errorf("on the socket: %v", err)
	}
}

func writePEM(t *testing.T, kind string, content []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "file.pem")
	if err := os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: content}), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestTLS(t *testing.T) {
	// This server only lends its certificate, which is valid for the loopback address.
	donor := httptest.NewTLSServer(nil)
	donor.Close()
	pair := donor.TLS.Certificates[0]
	daemon := serve(t, server.Config{
		CertFile: writePEM(t, "CERTIFICATE", pair.Certificate[0]),
		KeyFile:  writePEM(t, "PRIVATE KEY", must(x509.MarshalPKCS8PrivateKey(pair.PrivateKey))),
	})
	if _, err := sdk.Connect(sdk.WithAddr(daemon.TCPAddr()), sdk.WithToken(token)); err == nil {
		t.Error("it also speaks without TLS")
	}

	trusted := x509.NewCertPool()
	trusted.AddCert(donor.Certificate())
	withTLS := sdk.WithTLS(&tls.Config{RootCAs: trusted})
	client := must(sdk.Connect(sdk.WithAddr("wss://"+daemon.TCPAddr()), sdk.WithToken(token), withTLS))
	if status := must(client.Ping(t.Context())); status.Pid != os.Getpid() {
		t.Errorf("got %+v", status)
	}
}
