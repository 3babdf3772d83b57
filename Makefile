GO      ?= go
PREFIX  ?= $(HOME)/.local
VERSION ?= $(shell git describe --tags --always --dirty 2>/dev/null || echo unknown)
BUILD    = CGO_ENABLED=0 $(GO) build -trimpath -ldflags "-s -w -X main.version=$(VERSION)"

# The systems that `make dist` packs, as OS/ARCH.
PLATFORMS ?= $(shell $(GO) env GOOS)/$(shell $(GO) env GOARCH)
# The environment that holds the benchmark's peers, and the parts of the benchmark to run.
PEERS ?= bin/peers
PARTS ?=

.PHONY: help build figures test verify data lint bench install dist generate clean

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z]+:.*## / { printf "  make %-9s %s\n", $$1, $$2 }' Makefile

build: ## Build bin/svmlab
	@$(BUILD) -o bin/svmlab ./cmd/svmlab

figures: build ## Run every experiment in configs/ into results/current
	bin/svmlab run

test: ## Run the tests
	$(GO) test ./...

verify: build ## Compare a fresh run with results/expected
	bin/svmlab verify

data: build ## Download the external data and pictures into data/external
	bin/svmlab fetch configs configs/studies

lint: ## Check formatting, then run go vet and golangci-lint
	@unformatted=$$(gofmt -l .); test -z "$$unformatted" || { echo "run gofmt -w on: $$unformatted"; exit 1; }
	$(GO) vet ./...
	golangci-lint run

bench: build $(PEERS) ## Time svmlab beside LIBSVM, oneDAL and LIBLINEAR (see docs/performance.md)
	$(GO) run ./internal/bench -peers $(PEERS) $(PARTS)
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
