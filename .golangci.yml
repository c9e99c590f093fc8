version: "2"
linters:
  enable: [depguard, errorlint, gocognit, gocritic, lll, misspell, nolintlint, revive, unconvert]
  exclusions:
    presets: [std-error-handling]
    rules:
      # A test's loops over its table and its checks add up, without making it harder to read.
      # A struct tag cannot be wrapped.
      - { source: 'enum:"', linters: [lll] }
      - { path: _test\.go, linters: [gocognit] }
  settings:
    gocognit: { min-complexity: 15 }
    lll: { line-length: 120, tab-width: 4 }
    errcheck:
      exclude-functions:
        - golang.org/x/sys/unix.Close
        - golang.org/x/sys/windows.CloseHandle
        - (*github.com/coder/websocket.Conn).CloseNow
        - (*github.com/tuiharness/tuiharness/core/fault.Error).Suggest
    depguard:
      # Imports point one way: each layer may use only those below it.
      rules:
        front-ends:
          files: ["**/capi/*.go", "**/core/server/**", "!$test"]
          list-mode: lax
          deny: [{ pkg: github.com/tuiharness/tuiharness, desc: call through the method table }]
          allow:
            - github.com/tuiharness/tuiharness/core/api
            - github.com/tuiharness/tuiharness/core/agentcore
            - github.com/tuiharness/tuiharness/core/server
            - github.com/tuiharness/tuiharness/core/bom
            - github.com/tuiharness/tuiharness/core/files
            - github.com/tuiharness/tuiharness/core/local
            - github.com/tuiharness/tuiharness/core/plainjson
            - github.com/tuiharness/tuiharness/core/thread
            - github.com/tuiharness/tuiharness/core/fault
            # The live view takes its page from here.
            - github.com/tuiharness/tuiharness/core/viewer
            # The C library tells proc where to find the keeper. The next rule keeps the servers away from it.
            - github.com/tuiharness/tuiharness/core/proc
        servers:
          files: ["**/core/server/**", "!$test"]
          deny: [{ pkg: github.com/tuiharness/tuiharness/core/proc, desc: call through the method table }]
        core:
          files: ["**/core/**", "!$test"]
          deny:
            - { pkg: github.com/tuiharness/tuiharness/capi, desc: the core does not know its front ends }
            - { pkg: github.com/tuiharness/tuiharness/cmd, desc: the core does not know its front ends }
            - { pkg: github.com/tuiharness/tuiharness/bindings, desc: the core does not know its front ends }
        cli-shared:
          files: ["**/cmd/tuiharness/internal/cli/**", "**/cmd/tuiharness/internal/console/**"]
          deny: [{ pkg: github.com/tuiharness/tuiharness/cmd, desc: the commands are above what they share }]
        sdk:
          files: ["**/bindings/go/*.go", "!$test"]
          list-mode: lax
          deny:
            [
              {
                pkg: github.com/tuiharness/tuiharness,
                desc: the SDK talks to the daemon and links none of it,
              },
            ]
          allow:
            - github.com/tuiharness/tuiharness/core/fault
            - github.com/tuiharness/tuiharness/core/local
        library:
          files: ["**/core/**", "**/capi/**", "!**/core/server/**"]
          deny:
            - { pkg: github.com/tuiharness/tuiharness/core/server, desc: the shared library links no server }
            - { pkg: github.com/coder/websocket, desc: the shared library links no server }
            - { pkg: github.com/modelcontextprotocol, desc: the shared library links no server }
            - { pkg: github.com/spf13/cobra, desc: the shared library links no CLI }
        session:
          files: ["**/core/session/**"]
          deny:
            - { pkg: github.com/tuiharness/tuiharness/core/api, desc: api is above session }
            - { pkg: github.com/tuiharness/tuiharness/core/agent, desc: agent is above session }
            - { pkg: github.com/tuiharness/tuiharness/core/shell, desc: shell is above session }
            - { pkg: github.com/tuiharness/tuiharness/core/control, desc: control is above session }
        agent:
          files: ["**/core/agent/**", "!**/core/agent/internal/record/**", "!$test"]
          deny: [{ pkg: github.com/tuiharness/tuiharness/core/api, desc: api is above agent }]
        turn:
          files:
            ["**/core/agent/event/**", "**/core/agent/conversation/**", "**/core/agent/turn/**", "!$test"]
          list-mode: lax
          deny:
            - { pkg: github.com/tuiharness/tuiharness, desc: the turn knows no agent and no session }
            - { pkg: os, desc: the turn does no I/O }
          allow:
            - github.com/tuiharness/tuiharness/core/agent/conversation
            - github.com/tuiharness/tuiharness/core/agent/event
            - github.com/tuiharness/tuiharness/core/fault
            - github.com/tuiharness/tuiharness/core/thread
        terminals:
          files: ["**/core/term/**"]
          list-mode: lax
          deny: [{ pkg: github.com/tuiharness/tuiharness, desc: terminals use only the values below them }]
          allow:
            - github.com/tuiharness/tuiharness/core/term
            - github.com/tuiharness/tuiharness/core/screen
            - github.com/tuiharness/tuiharness/core/fault
        recordings:
          files: ["**/core/cast/**", "!$test"]
          list-mode: lax
          deny: [{ pkg: github.com/tuiharness/tuiharness, desc: a recording is played on a terminal alone }]
          allow:
            - github.com/tuiharness/tuiharness/core/bom
            - github.com/tuiharness/tuiharness/core/fault
            - github.com/tuiharness/tuiharness/core/files
            - github.com/tuiharness/tuiharness/core/screen
            - github.com/tuiharness/tuiharness/core/term
        parts:
          files:
            [
              "**/core/input/**",
              "**/core/screen/**",
              "**/core/render/**",
              "**/core/snapshot/**",
              "**/core/element/**",
              "!$test",
            ]
          list-mode: lax
          deny: [{ pkg: github.com/tuiharness/tuiharness, desc: these use only the values below them }]
          allow:
            - github.com/tuiharness/tuiharness/core/bom
            - github.com/tuiharness/tuiharness/core/element/layout
            - github.com/tuiharness/tuiharness/core/screen
            - github.com/tuiharness/tuiharness/core/fault
        viewer:
          files: ["**/core/viewer/**", "!$test"]
          list-mode: lax
          deny:
            - { pkg: github.com/tuiharness/tuiharness, desc: the viewer uses only the values that it shows }
            - { pkg: os, desc: the viewer does no I/O }
          allow:
            - github.com/tuiharness/tuiharness/core/element
            - github.com/tuiharness/tuiharness/core/plainjson
            - github.com/tuiharness/tuiharness/core/render
            - github.com/tuiharness/tuiharness/core/screen
            - github.com/tuiharness/tuiharness/core/thread
        thread:
          files: ["**/core/thread/**", "!**/core/thread/client/**", "!$test"]
          list-mode: lax
          deny: [{ pkg: github.com/tuiharness/tuiharness, desc: thread uses only the values below it }]
          allow:
            - github.com/tuiharness/tuiharness/core/bom
            - github.com/tuiharness/tuiharness/core/fault
            - github.com/tuiharness/tuiharness/core/thread/internal
        thread-client:
          files: ["**/core/thread/client/**", "!$test"]
          list-mode: lax
          deny:
            [{ pkg: github.com/tuiharness/tuiharness, desc: the client knows nothing of sessions or agents }]
          allow:
            - github.com/tuiharness/tuiharness/core/fault
            - github.com/tuiharness/tuiharness/core/local
            - github.com/tuiharness/tuiharness/core/plainjson
            - github.com/tuiharness/tuiharness/core/thread
        proc:
          files: ["**/core/proc/**", "!$test"]
          list-mode: lax
          deny: [{ pkg: github.com/tuiharness/tuiharness, desc: proc uses only the values below it }]
          allow:
            - github.com/tuiharness/tuiharness/core/proc
            - github.com/tuiharness/tuiharness/core/local
            - github.com/tuiharness/tuiharness/core/screen
            - github.com/tuiharness/tuiharness/core/fault
        system:
          files: ["!**/core/proc/**", "!**/core/local/**", "!**/*_unix.go", "!$test"]
          deny:
            - { pkg: syscall, desc: only proc and local know the operating system }
            - { pkg: golang.org/x/sys, desc: only proc and local know the operating system }
        below-api:
          files:
            - "**/core/agentinput/**"
            - "**/core/codegen/**"
            - "**/core/control/**"
            - "**/core/decode/**"
            - "**/core/files/**"
            - "**/core/locate/**"
            - "**/core/picture/**"
            - "**/core/redact/**"
            - "**/core/shell/**"
            - "**/core/testrun/**"
            - "!$test"
          deny:
            - { pkg: github.com/tuiharness/tuiharness/core/api, desc: api is above these }
            - { pkg: github.com/tuiharness/tuiharness/core/agent$, desc: these know no agent }
        fault:
          files: ["**/core/fault/**", "!$test"]
          deny: [{ pkg: github.com/tuiharness/tuiharness, desc: fault is the lowest layer }]
        pure:
          files:
            [
              "**/core/screen/**",
              "**/core/term/**",
              "**/core/thread/**",
              "!**/core/thread/client/**",
              "**/core/input/**",
              "**/core/render/**",
              "**/core/snapshot/**",
              "**/core/element/**",
              "**/core/control/layout/**",
              "!$test",
            ]
          deny:
            - { pkg: os, desc: these packages do no I/O }
            - { pkg: net, desc: these packages do no I/O }
            - { pkg: syscall, desc: these packages do no I/O }
issues: { max-issues-per-linter: 0, max-same-issues: 0 }
run: { allow-parallel-runners: true }
formatters:
  enable: [gofmt]
