# `make install` and `make dist`. The Makefile includes this file.

PREFIX ?= /usr/local
DIST ?= _dist
PLATFORMS ?= linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64
LICENSES := LICENSE NOTICE processor/genaiprocessor/internal/cost/price/table.json.LICENSE

.PHONY: install
install: build
	install -d "$(DESTDIR)$(PREFIX)/bin" "$(DESTDIR)$(PREFIX)/share/otelcol-genai"
	install -m 0755 _build/otelcol-genai _build/genai-runs "$(DESTDIR)$(PREFIX)/bin"
	cp -R config $(LICENSES) "$(DESTDIR)$(PREFIX)/share/otelcol-genai"

# dpkg and rpm require a leading digit, and sort ~ before a release and + after it:
# v1.2.0-rc1-3-gabc1234 becomes 1.2.0~rc1+3.gabc1234, and a bare commit 0.0.0+abc1234.
PACKAGE_VERSION = $(shell echo '$(VERSION)' \
	| sed -E 's/^v?([0-9]+\.)/\1/; /^[0-9]+\./!s/^/0.0.0+/; s/-([0-9]+)-g/+\1.g/; s/-dirty/+dirty/; s/-/~/g')

# Each platform is a target such as dist/linux/amd64, whose stem gives these.
goos = $(*D)
goarch = $(*F)
release = otelcol-genai_$(VERSION)_$(goos)_$(goarch)
work = $(abspath $(DIST))/work
stage = $(work)/$(release)
exe = $(if $(filter windows,$(goos)),.exe)
as_root = $(if $(findstring GNU,$(shell tar --version)),--owner=0 --group=0,--uid 0 --gid 0)
archive = $(if $(exe),zip -qr ../$(release).zip,tar $(as_root) -czf ../$(release).tar.gz)

.PHONY: dist dist-clean $(PLATFORMS:%=dist/%)
dist: $(PLATFORMS:%=dist/%)
	rm -r "$(work)"
	cd "$(DIST)" && $(if $(shell command -v sha256sum),sha256sum,shasum -a 256) otelcol-genai[_-]* > checksums.txt

dist-clean:
	rm -rf "$(work)" "$(DIST)"/otelcol-genai[_-]* "$(DIST)/checksums.txt"

$(PLATFORMS:%=dist/%): dist/%: dist-clean $(TOOLS)/builder $(TOOLS)/nfpm
	mkdir -p "$(stage)"
	env GOOS=$(goos) GOARCH=$(goarch) 'dist.output_path=$(stage).ocb' $(BUILD_COLLECTOR)
	mv "$(stage).ocb/otelcol-genai$(exe)" "$(stage)"
	env GOOS=$(goos) GOARCH=$(goarch) $(BUILD_RUNS) -o "$(stage)/genai-runs$(exe)" ./cmd/genai-runs
	cp -R README.md config docs $(LICENSES) "$(stage)"
	cd "$(work)" && $(archive) $(release)
	for format in $(if $(filter linux,$(goos)),deb rpm); do \
		STAGE="$(stage)" ARCH=$(goarch) VERSION='$(PACKAGE_VERSION)' \
		nfpm package --config deploy/package/nfpm.yaml --packager $$format --target "$(DIST)" || exit 1; \
	done
