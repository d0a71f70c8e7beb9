TOOLS := $(CURDIR)/_tools
export PATH := $(TOOLS):$(PATH)

MODULES := . test tools/assembly
SOURCES := go.mod go.sum $(shell find processor exporter connector extension confmap internal -type f \
	! -name '*_test.go' ! -name '*.md' ! -path '*/testdata/*' 2>/dev/null)

# A source archive has no git, but `git archive` has written its version into .archive-version.
VERSION := $(firstword $(shell test -e .git && git describe --tags --always --dirty \
	|| grep -v Format .archive-version) unknown)

BUILD_RUNS := env CGO_ENABLED=0 go build -trimpath -ldflags '-s -w -X main.version=$(VERSION)'
BUILD_COLLECTOR := env 'dist.version=$(VERSION)' builder --config builder-config.yaml

.DEFAULT_GOAL := build
.DELETE_ON_ERROR:

.PHONY: build
build: _build/otelcol-genai _build/genai-runs

# Rewritten only when the version changes, which then relinks both commands.
_build/version: FORCE
	@mkdir -p $(@D)
	@echo '$(VERSION)' | cmp -s - $@ || echo '$(VERSION)' > $@

.PHONY: FORCE

_build/genai-runs: _build/version $(SOURCES) $(shell find cmd -type f ! -name '*_test.go' ! -path '*/testdata/*')
	$(BUILD_RUNS) -o $@ ./cmd/genai-runs
	@touch $@

_build/otelcol-genai: _build/version builder-config.yaml $(SOURCES) $(TOOLS)/builder
	@echo "Building the collector with ocb. The first build compiles the Collector, which takes some minutes."
	$(BUILD_COLLECTOR)
	@touch $@

.PHONY: demo
demo: build
	@cd test && go run ./demo

.PHONY: test
test: build
	go test -race ./...
	go test -tags purego ./internal/bytescan ./internal/rawjson
	cd test && go test -count=1 ./...

DEPLOY_TESTS = $(shell grep -rl '^//go:build.*deploy' test | xargs sed -n 's/^func \(Test[[:alnum:]]*\).*/\1/p' \
	| paste -sd '|' -)

# Runs the slow tests, and those that need Prometheus, micromamba, dpkg or the network.
.PHONY: test-deploy
test-deploy: build $(TOOLS)/kustomize $(TOOLS)/nfpm $(TOOLS)/jaeger $(TOOLS)/mlflow
	cd test && go test -count=1 -timeout 25m -tags deploy -run '^($(DEPLOY_TESTS))$$' ./...

# Times the collector beside the stock processors. docs/performance.md has the method.
.PHONY: bench
bench: build
	cd test && go run ./bench $(BENCH_FLAGS)

.PHONY: soak
soak: build
	cd test && go test -count=1 -timeout 1h -tags soak -run Soak -v ./faults

.PHONY: lint
lint: lint-js $(TOOLS)/golangci-lint
	@unformatted=$$(git ls-files '*.go' | xargs gofmt -l); \
		test -z "$$unformatted" || { echo "Run gofmt -w on: $$unformatted"; exit 1; }
	for module in $(MODULES); do (cd $$module && go vet -tags deploy,soak ./... && golangci-lint run) || exit 1; done

# Needs Node.js.
.PHONY: lint-js
lint-js: tools/js/node_modules
	tools/js/node_modules/.bin/eslint --config tools/js/eslint.config.js .
	tools/js/node_modules/.bin/tsc --checkJs --project tools/js

tools/js/node_modules: tools/js/package-lock.json
	cd tools/js && npm ci --ignore-scripts
	@touch $@

.PHONY: generate
generate: $(TOOLS)/mdatagen
	go generate ./...
	for module in $(MODULES) tools tools/deploy tools/lint; do (cd $$module && go mod tidy) || exit 1; done

# Rewrites the dialects' golden files, and the tables in the docs that come from the code.
.PHONY: golden
golden:
	go test ./processor/genaiprocessor -run 'TestGolden|TestDialectTable' -update

PRICES_VERSION ?= 0.1.13
PRICES_FILE ?= processor/genaiprocessor/internal/cost/price/table.json

.PHONY: prices
prices:
	node tools/prices/generate.mjs "$(PRICES_VERSION)" "$(PRICES_FILE)"

include deploy/package/release.mk

# `go install` refuses Jaeger, whose go.mod has a replace directive, so it is built in the module cache.
JAEGER_MODULE := github.com/jaegertracing/jaeger@v1.76.0
$(TOOLS)/jaeger:
	go -C / mod download $(JAEGER_MODULE)
	go -C "$$(go env GOMODCACHE)/$(JAEGER_MODULE)" build -o $@ ./cmd/all-in-one

# With litellm, MLflow prices the spans that have no cost, as it does for its users.
$(TOOLS)/mlflow:
	micromamba create --yes --quiet --prefix $@-env --channel conda-forge \
		python=3.12 mlflow=3.10.1 litellm=1.82.6 httpx=0.28.1 httpcore=1.0.9
	ln -sf mlflow-env/bin/mlflow $@

$(TOOLS)/builder: PACKAGE := go.opentelemetry.io/collector/cmd/builder
$(TOOLS)/mdatagen: PACKAGE := go.opentelemetry.io/collector/cmd/mdatagen
$(TOOLS)/golangci-lint: PACKAGE := github.com/golangci/golangci-lint/v2/cmd/golangci-lint
$(TOOLS)/nfpm: PACKAGE := github.com/goreleaser/nfpm/v2/cmd/nfpm
$(TOOLS)/kustomize: PACKAGE := sigs.k8s.io/kustomize/kustomize/v5

# The tools are in three modules, because they require incompatible versions of shared dependencies.
$(TOOLS)/builder $(TOOLS)/mdatagen: tools/go.mod
$(TOOLS)/golangci-lint: tools/lint/go.mod
$(TOOLS)/nfpm $(TOOLS)/kustomize: tools/deploy/go.mod
$(TOOLS)/%:
	@echo "Building the tool $*."
	cd $(<D) && go build -o $@ $(PACKAGE)
	@touch $@
