package tuiharness_test

import (
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"testing"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/core/api"
	"github.com/tuiharness/tuiharness/core/server"
)

func wantToReach(t *testing.T, daemon *server.Daemon, options ...sdk.ConnectOption) {
	t.Helper()
	client, err := sdk.Connect(options...)
	if err != nil {
		t.Fatal(err)
	}
	defer client.Disconnect()
	status := must(client.Ping(t.Context()))
	if status.StateDir != daemon.StateDir || status.TCP != daemon.TCPAddr() || status.Version != api.Version {
		t.Errorf("got %+v", status)
	}
}

func TestConnectTakesASocketOrAnAddress(t *testing.T) {
	t.Parallel()
	daemon := startDaemon(t, server.Config{})
	withToken := sdk.WithToken(token)
	wantToReach(t, daemon, withToken, sdk.WithSocket(daemon.Socket))
	wantToReach(t, daemon, withToken, sdk.WithAddr(daemon.TCPAddr()))
	wantToReach(t, daemon, withToken, sdk.WithAddr("ws://"+daemon.TCPAddr()+"/"))
}

func TestConnectOverTLS(t *testing.T) {
	t.Parallel()
	donor := httptest.NewTLSServer(nil)
	donor.Close()
	pair := donor.TLS.Certificates[0]
	save := func(kind string, content []byte) string {
		path := filepath.Join(t.TempDir(), "pem")
		if err := os.WriteFile(path, pem.EncodeToMemory(&pem.Block{Type: kind, Bytes: content}), 0o600); err != nil {
			t.Fatal(err)
		}
		return path
	}
	daemon := startDaemon(t, server.Config{
		CertFile: save("CERTIFICATE", pair.Certificate[0]),
		KeyFile:  save("PRIVATE KEY", must(x509.MarshalPKCS8PrivateKey(pair.PrivateKey))),
	})
	addr := sdk.WithAddr("wss://" + daemon.TCPAddr())
	_, err := sdk.Connect(addr, sdk.WithToken(token))
	wantCode(t, err, "CONNECTION_FAILED")

	trusted := x509.NewCertPool()
	trusted.AddCert(donor.Certificate())
	wantToReach(t, daemon, addr, sdk.WithToken(token), sdk.WithTLS(&tls.Config{RootCAs: trusted}))
}

func TestConnectSaysWhyItFailed(t *testing.T) {
	t.Parallel()
	daemon := startDaemon(t, server.Config{})
	_, err := sdk.Connect(sdk.WithSocket(daemon.Socket), sdk.WithToken(""))
	wantCode(t, err, "AUTH_REQUIRED")
	_, err = sdk.Connect(sdk.WithSocket(daemon.Socket), sdk.WithToken("wrong"))
	wantCode(t, err, "AUTH_FAILED")
	_, err = sdk.Connect(sdk.WithSocket(daemon.Socket + "-missing"))
	wantCode(t, err, "DAEMON_NOT_RUNNING")
	_, err = sdk.Connect(sdk.WithSocket(daemon.Socket + strings.Repeat("x", 100)))
	wantCode(t, err, "VALIDATION_ERROR")
}

func TestTheDefaultsComeFromTheEnvironment(t *testing.T) {
	daemon := startDaemon(t, server.Config{})
	for _, name := range []string{"ADDR", "SOCKET", "STATE_DIR", "TOKEN"} {
		t.Setenv("TUIHARNESS_"+name, "")
		t.Setenv("AWN_"+name, "")
	}
	stateHome := t.TempDir()
	t.Setenv("XDG_STATE_HOME", stateHome)
	if got := sdk.SocketPath(); got != filepath.Join(stateHome, "tuiharness", "daemon.sock") {
		t.Errorf("the socket is %s", got)
	}
	t.Chdir(stateHome)
	t.Setenv("TUIHARNESS_STATE_DIR", "relative")
	if got := sdk.StateDir(); got != filepath.Join(stateHome, "relative") {
		t.Errorf("the state is in %s", got)
	}

	t.Setenv("AWN_SOCKET", daemon.Socket)
	t.Setenv("AWN_TOKEN", "outranked")
	t.Setenv("TUIHARNESS_TOKEN", token)
	wantToReach(t, daemon)
}

func TestDisconnectEndsTheClient(t *testing.T) {
	f := newFixture(t)
	if f.client.IsClosed() {
		t.Error("a new client is closed")
	}
	f.client.Disconnect()
	if !f.client.IsClosed() {
		t.Error("the client is still open")
	}
	_, err := f.client.Ping(t.Context())
	wantCode(t, err, "CONNECTION_FAILED")
}
