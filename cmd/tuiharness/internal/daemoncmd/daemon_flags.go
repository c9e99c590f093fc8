package daemoncmd

import (
	"cmp"
	"log"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	sdk "github.com/tuiharness/tuiharness/bindings/go"
	"github.com/tuiharness/tuiharness/core/fault"
	"github.com/tuiharness/tuiharness/core/local"
	"github.com/tuiharness/tuiharness/core/server"
)

const defaultAddr = "127.0.0.1:7600"

// listenFlags are the flags of daemon start and daemon run.
type listenFlags struct {
	tcp      bool
	addr     string
	certFile string
	keyFile  string
	origins  []string
}

func (l *listenFlags) addTo(command *cobra.Command) {
	flags := command.Flags()
	flags.BoolVar(&l.tcp, "tcp", false, "listen on TCP too, which needs TUIHARNESS_TOKEN")
	flags.StringVar(&l.addr, "addr", "", "the TCP address (default TUIHARNESS_ADDR, or "+defaultAddr+")")
	flags.StringVar(&l.certFile, "tls-cert", "", "a PEM certificate, for TLS on TCP")
	flags.StringVar(&l.keyFile, "tls-key", "", "its PEM key")
	flags.StringArrayVar(&l.origins, "allow-origin", nil, "the origin of web pages that may use the threads")
}

// args writes the flags out again, for a daemon that runs in another directory.
func (l *listenFlags) args() []string {
	args := []string{"--tcp=" + strconv.FormatBool(l.tcp), "--addr=" + l.addr}
	if l.certFile != "" {
		args = append(args, "--tls-cert="+local.Absolute(l.certFile))
	}
	if l.keyFile != "" {
		args = append(args, "--tls-key="+local.Absolute(l.keyFile))
	}
	for _, origin := range l.origins {
		args = append(args, "--allow-origin="+origin)
	}
	return args
}

// config joins the flags with the settings of the environment.
func (l *listenFlags) config() (server.Config, error) {
	if l.addr != "" && !l.tcp {
		return server.Config{}, fault.New(fault.Validation, "--addr needs --tcp")
	}
	logger := log.New(os.Stderr, "", log.LstdFlags)
	config := server.Config{
		Socket:         sdk.SocketPath(),
		StateDir:       sdk.StateDir(),
		Token:          sdk.Setting("TOKEN"),
		CertFile:       l.certFile,
		KeyFile:        l.keyFile,
		Origins:        l.origins,
		MaxConnections: maxConnections(logger),
		Log:            logger,
	}
	if l.tcp {
		config.Addr = cmp.Or(l.addr, sdk.Setting("ADDR"), defaultAddr)
	}
	return config, nil
}

// maxConnections logs a bad setting, and goes on with the default.
func maxConnections(logger *log.Logger) int {
	setting := sdk.Setting("MAX_CONNECTIONS")
	if setting == "" {
		return server.DefaultMaxConnections
	}
	limit, err := strconv.Atoi(setting)
	if err != nil || limit < 1 {
		limit = server.DefaultMaxConnections
		logger.Printf("MAX_CONNECTIONS is %s, not a number above 0, so it is %d", fault.Quote(setting), limit)
	}
	return limit
}

// areMetBy reports whether a running daemon listens as the flags ask.
func (l *listenFlags) areMetBy(status sdk.Status) bool {
	if l.tcp && status.TCP == "" {
		return false
	}
	if l.certFile != "" && !status.TLS {
		return false
	}
	for _, origin := range l.origins {
		if !slices.Contains(status.Origins, origin) {
			return false
		}
	}
	// The daemon reports its host as it was resolved, so only the ports can be compared.
	port := l.addr[strings.LastIndexByte(l.addr, ':')+1:]
	if port == "" || port == "0" {
		return true
	}
	return strings.HasSuffix(status.TCP, ":"+strings.TrimSuffix(port, "/"))
}
