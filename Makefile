# Cgo would make a second copy of every package in the build cache. Only the race
# detector needs it.
export CGO_ENABLED := 0
# The compiler is a fifth faster when it collects its garbage less often. The demo and the
# benchmarks are not among these, so they run the provider with its own default.
build unit test test-commands test-real test-aws test-upjet test-upjet-short test-slow test-long test-package upstream aws upjet-vault crossplane-cli generate check-generated release xpkg: export GOGC := 300

FAST := $(shell go env GOFLAGS) -trimpath '-gcflags=all=-l -dwarf=false'
VERSION ?= v0.1.0
MODULE := github.com/provider-repro/provider-repro
ARCHES ?= $(shell go env GOARCH)
BENCH ?= .
RELEASEFLAGS ?= --snapshot
REPOSITORY ?= provider-repro/provider-repro

.PHONY: help build demo unit test test-commands upstream crossplane-cli aws upjet-vault test-real test-aws test-upjet test-upjet-short test-slow test-long test-package bench generate check-generated lint picture release xpkg xpkg.push

help: ## List the targets.
	@awk -F ':.*## ' '/^[a-z.-]+:.*## / { printf "  %-16s %s\n", $$1, $$2 }' $(MAKEFILE_LIST)

build: ## Build bin/provider and bin/repro.
	go build -ldflags='-s -w' -o bin/ ./cmd/provider ./cmd/repro

# Without inlining and debug information everything compiles sooner. All of these targets
# take the same flags, so that they share one build cache.
demo unit test test-commands upstream aws upjet-vault test-real test-aws test-upjet test-upjet-short test-slow test-long test-package generate check-generated lint: export GOFLAGS := $(FAST)

demo: build ## Play stuck-namespace, and its cure.
	bin/repro run stuck-namespace

unit: ## Run the tests that need no control plane, with the race detector.
	CGO_ENABLED=1 GORACE=atexit_sleep_ms=0 go test -race -vet=off -p=4 $(TESTFLAGS) ./cmd/... ./hack/... ./internal/...

test: unit ## Run those, and then our provider and the scenarios on real control planes.
	@hack/tool.sh terraform >/dev/null
	go test -vet=off -count=1 -timeout=20m -parallel=64 $(TESTFLAGS) ./test/e2e ./test/released

test-commands: ## Test each command of repro as a user runs it, and each scenario's control.
	go test -vet=off -count=1 -timeout=30m -parallel=20 -skip='^TestSlow' $(TESTFLAGS) ./test/commands

upstream: ## Build provider-http, provider-kubernetes and Crossplane core.
	@for tool in provider-http provider-kubernetes; do hack/tool.sh $$tool >/dev/null || exit; done
	@go run ./hack/core >/dev/null

crossplane-cli: ## Build Crossplane's CLI.
	@hack/tool.sh crossplane >/dev/null

test-real: upstream ## Test with real providers and Crossplane core (Linux).
	go test -tags=real -vet=off -count=1 -timeout=30m -parallel=48 -skip='^TestSlow' $(TESTFLAGS) ./test/real

aws: ## Build provider-aws, and fetch moto.
	@for tool in provider-aws provider-aws-leaky moto; do hack/tool.sh $$tool >/dev/null || exit; done

test-aws: aws ## Test with provider-aws on moto, in a network namespace (Linux, micromamba).
	go test -tags=aws -vet=off -count=1 -timeout=60m -parallel=2 $(TESTFLAGS) ./test/aws

upjet-vault: ## Fetch Vault and Terraform, and generate a provider for them (micromamba).
	@for tool in vault upjet-vault; do hack/tool.sh $$tool >/dev/null || exit; done

test-upjet-short: upjet-vault ## Survey one resource of that provider, from its package (Linux, micromamba).
	go test -tags=upjet -vet=off -count=1 -timeout=20m -run='^TestASurveyOfThePackage$$' $(TESTFLAGS) ./test/upjet

test-upjet: upjet-vault ## Test with a provider that runs Terraform on Vault, and with provider-sql on PostgreSQL (Linux, micromamba).
	@for tool in upjet-vault-family postgres provider-sql; do hack/tool.sh $$tool >/dev/null || exit; done
	go test -tags=upjet -vet=off -count=1 -timeout=90m -parallel=1 $(TESTFLAGS) ./test/upjet

# These take too long for each commit. Their names start with TestSlow.
test-slow: upstream ## Run the slowest tests of repro's commands, on our provider and on real ones (Linux).
	go test -tags=real -vet=off -count=1 -timeout=45m -p=1 -parallel=20 -run='^TestSlow' $(TESTFLAGS) ./test/commands ./test/real

test-long: test-package ## Test the package, the release, upgrades, alerts, patched upstreams, and control planes under the race detector (Linux).
	@for tool in terraform prometheus goreleaser kubectl-krew provider-kubernetes-old; do hack/tool.sh $$tool >/dev/null || exit; done
	go test -tags=long -vet=off -count=1 -timeout=60m -parallel=48 $(TESTFLAGS) ./test/long
	CGO_ENABLED=1 go test -race -vet=off -count=1 -timeout=45m -parallel=24 $(TESTFLAGS) ./test/e2e
	CGO_ENABLED=1 go test -race -vet=off -count=1 -timeout=45m -run='^TestCheck' $(TESTFLAGS) ./test/commands

test-package: crossplane-cli ## Install the package under the real Crossplane, in a network namespace (Linux).
	@go run ./hack/core >/dev/null
	@hack/tool.sh provider-kubernetes >/dev/null
	go build ./cmd/provider ./cmd/repro ./hack/image
	go test -tags=xpkg -vet=off -count=1 -timeout=30m -parallel=48 $(TESTFLAGS) ./test/xpkg

# Some benchmarks compare with the last release.
RELEASED := 2636d8f
bin/released/repro:
	mkdir -p bin/released/source
	git archive $(RELEASED) | tar -x -C bin/released/source
	go build -C bin/released/source -buildvcs=false -o .. ./cmd/repro
	rm -rf bin/released/source

bench: upstream aws bin/released/repro ## Measure the figures in docs/performance.md. BENCH=regexp picks some.
	@for tool in terraform provider-kubernetes-old postgres provider-sql; do hack/tool.sh $$tool >/dev/null || exit; done
	go test -run='^$$' -bench='$(BENCH)' -benchtime=1x -timeout=4h ./test/bench

generate: ## Write the generated files again.
	hack/generate.sh
	go run ./hack/catalogue

check-generated: ## Fail if a generated file or go.mod is out of date.
	hack/check-generated.sh

# The linter's cache holds paths. Shared with a checkout that has since gone, it reports
# that one's generated and exempted code.
lint: export GOLANGCI_LINT_CACHE := $(CURDIR)/bin/lint-cache
lint: ## Run go vet, golangci-lint and actionlint.
	go vet -tags=xpkg,real,long,aws,upjet ./...
	"$$(hack/tool.sh golangci-lint)" run
	"$$(hack/tool.sh actionlint)" .github/workflows/*.yaml

picture: build ## Draw docs/stuck-namespace.svg again, from a real run.
	bin/repro run stuck-namespace --report bin/picture.html
	sed -n '/<svg /,/<\/svg>/{s/.*<svg /<svg /;s/<\/svg>.*/<\/svg>/;p;}' bin/picture.html >docs/stuck-namespace.svg

release: ## Build the archives, their checksums and the krew manifest in bin/release, as a snapshot.
	"$$(hack/tool.sh goreleaser)" release --clean --parallelism=1 --timeout=1h $(RELEASEFLAGS)
	hack/krew.sh bin/release $(REPOSITORY) >bin/release/crossplane-explain.yaml

xpkg: ## Build bin/provider-repro.xpkg. ARCHES="amd64 arm64" builds one for each in bin/xpkg.
	rm -rf bin/xpkg
	crossplane=$$(hack/tool.sh crossplane) && \
	for arch in $(ARCHES); do \
		GOOS=linux GOARCH=$$arch go build -ldflags='-s -w -X $(MODULE)/internal/version.release=$(VERSION)' -o bin/linux-$$arch/ ./cmd/provider && \
		mkdir -p bin/xpkg && go run ./hack/image bin/linux-$$arch/provider bin/linux-$$arch/image.tar && \
		"$$crossplane" xpkg build --package-root=package --examples-root=examples \
			--embed-runtime-image-tarball=bin/linux-$$arch/image.tar --package-file=bin/xpkg/$$arch.xpkg || exit; \
	done && \
	"$$crossplane" xpkg build --package-root=hack/empty-package --examples-root=hack/empty-package/none --package-file=bin/provider-repro-empty.xpkg
	cp bin/xpkg/$(firstword $(ARCHES)).xpkg bin/provider-repro.xpkg

xpkg.push: ## Build and push the package as REGISTRY/provider-repro:VERSION, and the empty one beside it.
	$(if $(REGISTRY),,$(error set REGISTRY, as in: make xpkg.push REGISTRY=registry.example.org/team))
	$(MAKE) xpkg
	"$$(hack/tool.sh crossplane)" xpkg push $(ARCHES:%=--package-files=bin/xpkg/%.xpkg) $(REGISTRY)/provider-repro:$(VERSION)
	"$$(hack/tool.sh crossplane)" xpkg push --package-files=bin/provider-repro-empty.xpkg $(REGISTRY)/provider-repro-empty:$(VERSION)
	@echo "Install it with: crossplane xpkg install provider $(REGISTRY)/provider-repro:$(VERSION) provider-repro"
