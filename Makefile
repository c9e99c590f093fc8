# Everything is built and installed inside the checkout: in build/, node_modules/ and bindings/node/dist/.
GO ?= go
PYTHON ?= python3
BUILD ?= build
GO_LDFLAGS ?=
# More flags for the C linker of the library.
LINK_FLAGS ?=

# This file must work with the GNU make 3.81 and the BSD tools of macOS. GOOS, GOARCH and CC select another target.
TARGET_OS := $(shell "$(GO)" env GOOS)
ifeq ($(TARGET_OS),windows)
EXE := .exe
LIBRARY := $(BUILD)/tuiharness.dll
LIBRARY_FLAGS := \"-Wl,--out-implib,$(abspath $(BUILD))/tuiharness.lib\"
# A job object does the keeper's work, and a program finds a DLL that lies beside it.
KEEPER :=
RPATH :=
else ifeq ($(TARGET_OS),darwin)
# Go runs on nothing older. Without this, the library would need the macOS that built it.
export MACOSX_DEPLOYMENT_TARGET ?= 12.0
LIBRARY := $(BUILD)/libtuiharness.dylib
# macOS binds each symbol to its own library, so the other symbols of Go need no hiding as on Linux.
LIBRARY_FLAGS := -Wl,-install_name,@rpath/libtuiharness.dylib
KEEPER := $(BUILD)/tuiharness-keeper
RPATH := -Wl,-rpath,@loader_path
else
LIBRARY := $(BUILD)/libtuiharness.so
LIBRARY_FLAGS := -Wl,-soname,libtuiharness.so \"-Wl,--version-script=$(CURDIR)/capi/exports.map\"
KEEPER := $(BUILD)/tuiharness-keeper
RPATH := -Wl,-rpath,'$$ORIGIN'
endif
CLI := $(BUILD)/tuiharness$(EXE)
GO_SOURCES := go.mod go.sum $(shell find core cmd bindings/go -name testdata -prune -o -type f ! -name '*_test.go' -print)
VENV := build/venv
VENV_BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
NODE_DIST := bindings/node/dist/index.js
APPS := build/bubbletea build/planted build/huh-form build/bubbles-fields build/bubbles-note build/bubbles-lists
APPS += $(foreach app,ink prompts,examples/apps/$(app)/node_modules/.package-lock.json)
ifeq ($(TARGET_OS),linux)
APPS += build/settling/built
endif
PEERS := bindings/node/test/peers/node_modules/.package-lock.json
AGENTS := examples/agents/node_modules/.package-lock.json
GOLANGCI_LINT := build/tools/golangci-lint
ACTIONLINT := build/tools/actionlint
C_FLAGS := -std=c11 -Wall -Wextra -Werror -Iinclude
C_LIBS := -L$(BUILD) -ltuiharness -pthread $(RPATH)

.PHONY: all programs node demo test test-go test-fakexnu test-c test-python test-node test-agents test-install test-qemu-user soak dist dist-all generate bench lint clean apps
.PHONY: test-windows test-wine
.PHONY: test-dist-all test-other-systems
.DELETE_ON_ERROR:

all: $(LIBRARY) $(KEEPER) $(CLI)

$(LIBRARY): $(GO_SOURCES) $(wildcard capi/*.*) include/tuiharness.h
	@mkdir -p $(@D)
	CGO_ENABLED=1 "$(GO)" build -trimpath -buildmode=c-shared -o $@ \
		-ldflags "$(GO_LDFLAGS) -extldflags '$(LIBRARY_FLAGS) $(LINK_FLAGS)'" ./capi
	@rm -f $(basename $@).h
	@touch $@

ifeq ($(TARGET_OS),linux)
$(KEEPER): $(wildcard capi/keeper/*)
	@mkdir -p $(@D)
	$(CC) -std=c11 -Wall -Wextra -O2 -s -o $@ $(filter %.c,$^)
GO_COMMANDS := $(CLI)
else
GO_COMMANDS := $(KEEPER) $(CLI)
endif

$(GO_COMMANDS): $(GO_SOURCES)
	CGO_ENABLED=0 "$(GO)" build -trimpath -ldflags '-s -w' -o $@ ./cmd/$(basename $(@F))
	@touch $@

$(BUILD)/THIRD-PARTY-NOTICES: go.sum capi/install/notices.sh
	@mkdir -p $(@D)
	GO="$(GO)" sh capi/install/notices.sh > $@

$(VENV)/installed: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(VENV_BIN)/pip install --quiet --editable '.[dev]'
	@touch $@

node_modules/.package-lock.json: package.json package-lock.json
	npm ci --ignore-scripts --no-audit --no-fund

%/node_modules/.package-lock.json: %/package.json %/package-lock.json
	cd $* && npm ci --ignore-scripts --no-audit --no-fund

# The test that needs Java is skipped without it.
build/settling/built: $(wildcard tests/settling/*.* tests/settling/go/* examples/apps/bubbletea/search/*)
	$(GO) build -o $(@D)/go ./tests/settling/go
	$(GO) build -C examples/apps/bubbletea -o "$(abspath $(@D))/search" ./search
	$(CC) -o $(@D)/react tests/settling/react.c
	if command -v javac >/dev/null; then javac -d $(@D) tests/settling/React.java; fi
	@touch $@

apps: $(APPS)

build/bubbletea: $(wildcard examples/apps/bubbletea/*.*)
	$(GO) build -C examples/apps/bubbletea -o "$(abspath $@)"

build/planted: $(wildcard examples/apps/bubbletea/planted/*)
	$(GO) build -C examples/apps/bubbletea -o "$(abspath $@)" ./planted

build/huh-form: $(wildcard examples/apps/bubbletea/go.* examples/apps/bubbletea/form/*)
	$(GO) build -C examples/apps/bubbletea -o "$(abspath $@)" ./form

build/bubbles-fields: $(wildcard examples/apps/bubbletea/go.* examples/apps/bubbletea/fields/*)
	$(GO) build -C examples/apps/bubbletea -o "$(abspath $@)" ./fields

build/bubbles-note: $(wildcard examples/apps/bubbletea/go.* examples/apps/bubbletea/note/*)
	$(GO) build -C examples/apps/bubbletea -o "$(abspath $@)" ./note

build/bubbles-lists: $(wildcard examples/apps/bubbletea/go.* examples/apps/bubbletea/lists/*)
	$(GO) build -C examples/apps/bubbletea -o "$(abspath $@)" ./lists

$(NODE_DIST): node_modules/.package-lock.json $(shell find bindings/node/src -type f) bindings/node/tsconfig.json
	npm run --silent build

$(GOLANGCI_LINT):
	GOBIN="$(abspath $(@D))" $(GO) install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0

$(ACTIONLINT):
	GOBIN="$(abspath $(@D))" $(GO) install github.com/rhysd/actionlint/cmd/actionlint@v1.7.12

$(BUILD)/test-c: capi/test/api_test.c $(LIBRARY)
	$(CC) $(C_FLAGS) -o $@ $< $(C_LIBS)

$(BUILD)/example-c: examples/c/main.c $(LIBRARY)
	$(CC) $(C_FLAGS) -o $@ $< $(C_LIBS)

programs: build/programs/installed

build/programs/installed: tests/install-programs
	tests/install-programs $(@D)
	@touch $@

node: all $(NODE_DIST)

demo: all
	@PYTHONPATH=bindings/python $(PYTHON) examples/demo.py

docs/todo.gif: examples/animation.py | all $(VENV)/installed
	$(VENV_BIN)/python $< $@

test: test-go test-c test-python test-node test-shell
ifeq ($(TARGET_OS),linux)
test: test-fakexnu
else ifeq ($(TARGET_OS),darwin)
# The temporary folder of macOS is behind a link, and its path leaves a test no room for that of a socket.
test-go test-python test-node test-shell test-long test-stdio: export TMPDIR = /private/tmp
endif

test-go:
	PATH="$$PATH:$(CURDIR)/build/programs/bin" $(GO) test -race ./...
	CGO_ENABLED=0 $(GO) test -C examples/gotest -trimpath .

# This runs the back end of macOS on Linux, over a fake of that kernel's answers. Each input takes a quarter
# of a second there, so of the tests above core/proc it runs a choice. FAKEXNU_TESTS=. runs them all.
FAKEXNU_TESTS ?= SettledKey|KilledKeeper|StockShell|AnswersAQuestion$$|NeverTypedAhead|CannotMarkTheStart
test-fakexnu:
	$(GO) test -race -tags fakexnu ./core/proc
	PATH="$$PATH:$(CURDIR)/build/programs/bin" $(GO) test -tags fakexnu -parallel 8 -run '$(FAKEXNU_TESTS)' ./core/api ./core/shell

test-c: all $(BUILD)/test-c $(BUILD)/example-c
	$(BUILD)/test-c
	$(BUILD)/example-c

# These start real programs hundreds of times, or a browser, so they have a target of their own.
LONG_TESTS := $(foreach name,audit codegen codegen_languages controls explore fill model_sdks textual_forms,tests/test_$(name).py)

test-python: all $(NODE_DIST) $(VENV)/installed $(APPS)
	$(VENV_BIN)/pytest --numprocesses 2 $(addprefix --ignore=,$(LONG_TESTS))

test-node: all $(NODE_DIST) $(VENV)/installed $(APPS) $(PEERS)
	npx vitest run --project forks --project threads

.PHONY: test-long
test-long: all $(NODE_DIST) $(VENV)/installed $(APPS) $(PEERS)
	$(VENV_BIN)/pytest --numprocesses 3 $(LONG_TESTS)
	npx vitest run --project browser

.PHONY: test-shell
test-shell: $(CLI) $(APPS)
	PATH="$(abspath $(BUILD)):$$PATH" examples/shell/test_apps.sh

.PHONY: test-stdio
test-stdio: all $(NODE_DIST) $(VENV)/installed $(APPS) $(PEERS)
	TUIHARNESS_TRANSPORT=stdio $(VENV_BIN)/pytest --numprocesses 2 bindings/python/tests examples/pytest tests/test_soak.py
	TUIHARNESS_TRANSPORT=stdio npx vitest run bindings/node examples/vitest

dist: $(VENV)/installed node_modules/.package-lock.json
	$(VENV_BIN)/python -m tools.dist.native

$(VENV)/cross-installed: $(VENV)/installed
	$(VENV_BIN)/pip install --quiet --editable '.[cross]'
	@touch $@

# DIST_URL is where the files will be served. DIST_TARGETS names some platforms of tools/dist/targets.py.
dist-all: $(VENV)/cross-installed $(NODE_DIST)
	$(VENV_BIN)/python -m tools.dist.cross $${DIST_URL:+"--url=$$DIST_URL"} $(DIST_TARGETS)

test-qemu-user: $(VENV)/installed
	GOARCH=arm64 CGO_ENABLED=0 $(GO) build -trimpath -o build/qemu-user/tuiharness ./cmd/tuiharness
	TUIHARNESS_ARM64_CLI=build/qemu-user/tuiharness $(VENV)/bin/pytest tests/test_sandboxes.py -k qemu_user

soak: all $(VENV)/installed
	TUIHARNESS_SOAK=full $(VENV_BIN)/pytest --durations=0 -rP tests/test_soak.py

# The Go packages whose tests need nothing of Unix.
WINDOWS_GO_TESTS := $(addprefix ./core/,proc local shell/transcript)

# This runs on Windows itself, on what the checkout builds.
test-windows: all $(NODE_DIST) $(VENV)/installed
	"$(GO)" test $(WINDOWS_GO_TESTS)
	PATH="$$PWD/$(BUILD):$$PATH" $(VENV_BIN)/pytest tests/windows
	TUIHARNESS_TRANSPORT=stdio $(VENV_BIN)/pytest tests/windows/test_python.py
	node tests/windows/node.test.mjs
	TUIHARNESS_TRANSPORT=stdio node tests/windows/node.test.mjs

build/wine/installed: tests/wine/setup tests/wine/shim.c
	PYTHON="$(PYTHON)" tests/wine/setup
	@touch $@

# This runs the same tests on Linux, on the packages for Windows.
test-wine: build/wine/installed
	$(MAKE) dist-all DIST_TARGETS=windows-x86_64
	tests/wine/test $(WINDOWS_GO_TESTS)

test-install: dist
	$(VENV_BIN)/pytest --numprocesses 2 tests/install/test_install.py tests/install/test_runners.py

# With python -m, the tests can import tools.dist.
test-dist-all: dist-all
	$(VENV_BIN)/python -m pytest tests/install/test_packages.py tests/install/test_install_packages.py

build/systems/kernel: tests/install/fetch-systems
	tests/install/fetch-systems $(@D)
	@touch $@

test-other-systems: dist-all build/systems/kernel
	$(VENV_BIN)/pytest -rP tests/install/test_other_systems.py

# The install scripts of Claude Code and OpenCode only link their binaries into place.
$(AGENTS): examples/agents/package.json examples/agents/package-lock.json
	cd examples/agents && npm ci --ignore-scripts --no-audit --no-fund --loglevel error
	cd examples/agents && node node_modules/@anthropic-ai/claude-code/install.cjs
	cd examples/agents && ./offline node node_modules/opencode-ai/postinstall.mjs

# pi and Qwen Code need Node 22 or later. examples/agents/offline puts this one first in PATH.
build/agents-node/bin/node:
	micromamba create --quiet --yes --prefix "$(CURDIR)/build/agents-node" --channel conda-forge nodejs=24

test-agents: all $(NODE_DIST) $(VENV)/installed $(PEERS) $(AGENTS) build/agents-node/bin/node
	examples/agents/offline $(VENV_BIN)/pytest --numprocesses 2 --dist loadgroup examples/agents
	examples/agents/offline node_modules/.bin/vitest run --config examples/agents/vitest.config.mts

# node-pty compiles against the headers of the installed Node, so that nothing else is downloaded.
bench/node_modules/node-pty/build: bench/node_modules/.package-lock.json
	cd bench && npm_config_nodedir="$$(node -p 'path.join(process.execPath, "../..")')" npm rebuild node-pty
	@touch $@

bench: all $(VENV)/installed $(NODE_DIST) $(APPS) $(PEERS) $(AGENTS) bench/node_modules/node-pty/build
	$(VENV_BIN)/pip install --quiet --requirement bench/requirements.txt
	$(GO) build -o build/bench-emulators ./bench/emulators
	PYTHONPATH=tests $(VENV_BIN)/python bench/run.py $(BENCH)

lint: all $(GOLANGCI_LINT) $(ACTIONLINT) $(VENV)/installed $(NODE_DIST)
	$(GOLANGCI_LINT) run
	cd examples/gotest && "$(abspath $(GOLANGCI_LINT))" run
	$(GOLANGCI_LINT) run --build-tags fakexnu ./core/proc/...
	GOOS=darwin CGO_ENABLED=0 $(GOLANGCI_LINT) run ./core/proc/... ./core/api ./cmd/...
	$(ACTIONLINT)
	awk '/^```/ { inside = /yaml/; next } inside' docs/guides/ci.md | $(ACTIONLINT) -
	shellcheck examples/shell/*.sh
	$(GO) run ./tools/plaincode $$(git ls-files '*.go')
	$(GO) run ./tools/generate -check
	GOOS=darwin CGO_ENABLED=0 $(GO) vet -trimpath ./core/... ./cmd/... ./bindings/go/...
	GOOS=windows CGO_ENABLED=0 $(GO) build -trimpath ./core/... ./cmd/... ./bindings/go/...
	GOARCH=arm64 CGO_ENABLED=0 $(GO) build -trimpath ./core/... ./cmd/... ./bindings/go/...
	$(VENV_BIN)/ruff check
	$(VENV_BIN)/ruff format --check
	$(VENV_BIN)/mypy
	npx biome ci
	npx tsc --project bindings/node --noEmit
	npx tsc --project examples/vitest
	npx tsc --project core/viewer/web

# The generator asks the CLI for its help. What it writes goes into the CLI and the Node package again.
generate: $(CLI) $(VENV)/installed
	$(GO) run ./tools/generate
	$(MAKE) node
	$(VENV_BIN)/python tests/surface.py

clean:
	rm -rf build dist node_modules bindings/node/dist
