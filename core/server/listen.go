package server

import (
	"cmp"
	"context"
	"crypto/tls"
	"net"
	"os"
	"path/filepath"
	"strings"

	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/local"
)

const (
	privateDir = 0o700
	// defaultHost keeps an address that has only a port from being reachable from other machines.
	defaultHost = "127.0.0.1"
)

// listeners are the local socket and, if the daemon has an address, the TCP listener.
type listeners struct {
	all     []net.Listener
	tcpAddr string
}

func (l *listeners) close() {
	for _, listener := range l.all {
		listener.Close()
	}
}

func checkAddresses(config Config) error {
	if config.Addr != "" && config.Token == "" {
		return fault.New(fault.AuthRequired, "the daemon does not listen on TCP without a token").
			Suggest("Set TUIHARNESS_TOKEN to a long random string.")
	}
	wantsTLS := config.CertFile != "" || config.KeyFile != ""
	canUseTLS := config.CertFile != "" && config.KeyFile != "" && config.Addr != ""
	if wantsTLS && !canUseTLS {
		return fault.New(fault.Validation, "TLS needs a certificate, a key and a TCP address")
	}
	return local.CheckPath(config.Socket)
}

// listen opens the TCP listener first, so that a client that reaches the local socket knows that both are up.
func listen(config Config) (*listeners, error) {
	opened := &listeners{}
	if config.Addr != "" {
		tcp, err := listenTCP(config)
		if err != nil {
			return nil, err
		}
		opened.all = append(opened.all, tcp)
		opened.tcpAddr = tcp.Addr().String()
	}
	socket, err := listenLocally(config.Socket)
	if err != nil {
		opened.close()
		return nil, err
	}
	opened.all = append(opened.all, socket)
	return opened, nil
}

func listenLocally(path string) (net.Listener, error) {
	if other, err := local.Dial(context.Background(), path); err == nil {
		other.Close()
		return nil, fault.New(fault.DaemonAlreadyRunning, "another daemon listens on %s", path)
	}
	if err := os.MkdirAll(filepath.Dir(path), privateDir); err != nil {
		return nil, fault.File("listen on", path, err)
	}
	listener, err := local.Listen(path)
	if err != nil {
		return nil, fault.File("listen on", path, err)
	}
	return listener, nil
}

func listenTCP(config Config) (net.Listener, error) {
	if config.CertFile == "" {
		return listenAt(config.Addr)
	}
	certificate, err := tls.LoadX509KeyPair(config.CertFile, config.KeyFile)
	if err != nil {
		return nil, fault.New(fault.FileError, "cannot load the TLS certificate and key: %v", err)
	}
	listener, err := listenAt(config.Addr)
	if err != nil {
		return nil, err
	}
	return tls.NewListener(listener, &tls.Config{Certificates: []tls.Certificate{certificate}}), nil
}

// listenAt takes host:port, or a URL such as ws://host:port/, because clients read the same setting.
func listenAt(address string) (net.Listener, error) {
	_, afterScheme, _ := strings.Cut(address, "://")
	hostAndPort := strings.TrimSuffix(cmp.Or(afterScheme, address), "/")
	host, port, err := net.SplitHostPort(hostAndPort)
	if err != nil {
		return nil, cannotListen(address, err)
	}
	listener, err := net.Listen("tcp", net.JoinHostPort(cmp.Or(host, defaultHost), port))
	if err != nil {
		return nil, cannotListen(address, err)
	}
	return listener, nil
}

func cannotListen(address string, cause error) error {
	return fault.New(fault.ConnectionFailed, "cannot listen on %s: %v", address, cause)
}
