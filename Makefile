GO      ?= go
PREFIX  ?= $(HOME)/.local
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo unknown)
BUILD    = CGO_ENABLED=0 $(GO) build -trimpath -ldflags "-s -w -X main.version=$(VERSION)"

# The systems that `make dist` packs, as OS/ARCH.
PLATFORMS ?= $(shell $(GO) env GOOS)/$(shell $(GO) env GOARCH)
# The environment that holds the benchmark's peers, an older svmlab to compare with, and the parts to run.
PEERS ?= bin/peers
OLDER ?=
PARTS ?=

# The packages whose arithmetic depends on the processor, and the readers and figures, which work in parallel.
NUMERICAL  = ./solver ./solver/kernel ./solver/internal/...
CONCURRENT = ./experiments/internal/table ./experiments/internal/dataset ./experiments/internal/figure ./plotting
# Emulation is some twenty times slower, so of the solver's own tests it gets the known answers and weak duality.
EMULATED   = Articles|EveryPrimalMeetsItsDual|EveryAlpha|XOR|DigitsRunningOut|Overflow|UnitsAndOrigin|Sigmoid|OnePoint|Float32/^rbf

GOLANGCI_LINT ?= golangci-lint
VERIFY_FLAGS  ?=

.PHONY: help build figures test test-portable test-arm64 test-race cross verify released
.PHONY: data lint bench install dist generate clean

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z0-9-]+:.*## / { printf "  make %-14s %s\n", $$1, $$2 }' Makefile

build: ## Build bin/svmlab
	@$(BUILD) -o bin/svmlab ./cmd/svmlab

figures: build ## Run every experiment in configs/ into results/current
	bin/svmlab run

test: ## Run the tests
	$(GO) test ./...

test-portable: ## Test the solver with plain Go in place of its assembly
	$(GO) test -tags purego $(NUMERICAL)

test-arm64: ## Test the solver on arm64, under qemu-user
	GOARCH=arm64 $(GO) test -exec qemu-aarch64 -short ./solver/kernel $(addprefix ./solver/internal/,simd gram gp)
	GOARCH=arm64 $(GO) test -exec qemu-aarch64 -run '$(EMULATED)' ./solver

# `make lint` vets the same files, so go vet need not analyse every dependency again for this build.
test-race: ## Run the race detector on the code that shares work between cores
	CGO_ENABLED=1 $(GO) test -vet=off -race $(CONCURRENT)
	CGO_ENABLED=1 $(GO) test -vet=off -race -run 'Threads|Cancel' ./solver ./solver/internal/gram ./experiments

cross: ## Check that the program builds for macOS and Windows, unoptimised for speed
	GOOS=darwin GOARCH=arm64 $(GO) build -gcflags='all=-N -l -dwarf=false' -o /dev/null ./cmd/svmlab
	GOOS=windows GOARCH=amd64 $(GO) build -gcflags='all=-N -l -dwarf=false' -o /dev/null ./cmd/svmlab

verify: build ## Compare a fresh run with results/expected
	bin/svmlab verify $(VERIFY_FLAGS)

released: build ## Check the released Go API, configs and baselines against this tree
	.ci/released $(VERIFY_FLAGS)

data: build ## Download the external data and pictures into data/external
	bin/svmlab fetch configs configs/studies

lint: ## Check formatting, then run go vet and golangci-lint
	@unformatted=$$(gofmt -l .); test -z "$$unformatted" || { echo "run gofmt -w on: $$unformatted"; exit 1; }
	$(GO) vet ./...
	$(GOLANGCI_LINT) run

bench: build $(PEERS) ## Time svmlab beside LIBSVM, oneDAL and LIBLINEAR (see docs/performance.md)
	$(GO) run ./internal/bench -peers $(PEERS) -older "$(OLDER)" $(PARTS)
	$(GO) test -run '^$$' -bench KernelBlock ./solver/internal/gram

$(PEERS):
	micromamba create --yes --prefix $(abspath $@) --channel conda-forge libsvm scikit-learn-intelex

install: build ## Copy the program to PREFIX/bin (default ~/.local/bin)
	install -d "$(DESTDIR)$(PREFIX)/bin"
	install bin/svmlab "$(DESTDIR)$(PREFIX)/bin/svmlab"

dist: ## Pack the program and the manual into dist/, for each of PLATFORMS
	@set -e; for platform in $(PLATFORMS); do \
		os=$${platform%/*}; arch=$${platform#*/}; name=svmlab-$(VERSION)-$$os-$$arch; \
		rm -rf dist/$$name; mkdir -p dist/$$name; \
		GOOS=$$os GOARCH=$$arch $(BUILD) -o dist/$$name/ ./cmd/svmlab; \
		cp -R README.md docs dist/$$name; \
		tar -C dist -czf dist/$$name.tar.gz $$name; rm -r dist/$$name; \
		echo dist/$$name.tar.gz; \
	done

generate: ## Rebuild the generated assembly and data
	$(GO) generate ./...

clean: ## Remove what the other targets built, except downloads
	rm -rf bin dist results/current results/verify
