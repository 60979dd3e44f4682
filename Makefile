# Each target installs the Debian packages that it misses, and says so first.
WINDOW_PACKAGES = gcc libc6-dev pkg-config libgl-dev libx11-dev libxrandr-dev libxxf86vm-dev libxi-dev libxcursor-dev libxinerama-dev libasound2-dev
BULLETML_PACKAGES = g++ libbulletml-dev rrootage-data parsec47-data
DISPLAY_PACKAGES = xvfb xauth xdotool x11-xkb-utils libgl1-mesa-dri
TEST_PACKAGES = $(WINDOW_PACKAGES) $(BULLETML_PACKAGES) $(DISPLAY_PACKAGES) qemu-user lua5.1 ffmpeg imagemagick chromium

LINT_VERSION = v2.15.0
LINT = $(CURDIR)/.tools/golangci-lint-$(LINT_VERSION)
# The packages with files that only the web page is built from.
WEB_CODE = ./app/web/... ./app/window ./app/audio ./app/render ./internal/browser
STAGERUN = $(CURDIR)/bin/stagerun

.PHONY: viewer build install demo test wine lint bench bulletml replays dist clean

build: viewer
	@tools/packages.sh $(WINDOW_PACKAGES)
	go build -tags window,viewer -o bin/ ./cmd/stagerun

# The program that runs in an exported page. The tag viewer embeds it.
viewer:
	go generate ./app/web

install: viewer
	@tools/packages.sh $(WINDOW_PACKAGES)
	go install -tags window,viewer ./cmd/stagerun
	@echo "Installed $$(go list -f '{{.Target}}' ./cmd/stagerun); put its folder on your PATH if it is not there."

demo: build
	bin/stagerun demo -o bin

test:
	@tools/packages.sh $(TEST_PACKAGES)
	$(MAKE) lint
	STAGERUN_FULL_TEST=1 go test -tags window,viewer ./...
	CGO_ENABLED=0 go test -tags checks ./sim/... ./stage -run "Check|Behavior|Replays"
	CGO_ENABLED=0 go test ./cmd/stagerun -run "Scripts/(window|export)"
	cd bench && go test ./...

# Runs the Windows program, with its window and sound, under wine. It leaves pictures of the window in bin/wine.
MINGW = x86_64-w64-mingw32-gcc
wine:
	@tools/packages.sh $(WINDOW_PACKAGES) $(DISPLAY_PACKAGES) imagemagick gcc-mingw-w64-x86-64-win32 wine wine64
	GOOS=windows GOARCH=amd64 CGO_ENABLED=1 CC=$(MINGW) go build -o bin/wine/ ./cmd/stagerun
	$(MINGW) -shared -o bin/wine/bcryptprimitives.dll cmd/stagerun/testdata/wine/prng.c
	$(MINGW) -o bin/wine/hold.exe cmd/stagerun/testdata/wine/hold.c
	STAGERUN_FULL_TEST=1 go test -count=1 -v -tags window,wine ./cmd/stagerun -run TestWine

lint: $(LINT) viewer
	@tools/packages.sh $(WINDOW_PACKAGES)
	go vet -tags window,viewer,wine ./...
	go vet -tags checks ./...
	$(LINT) run --build-tags window,viewer ./...
	$(LINT) run --build-tags checks ./...
	GOOS=js GOARCH=wasm go vet $(WEB_CODE)
	GOOS=js GOARCH=wasm $(LINT) run --tests=false $(WEB_CODE)
	cd bench && go vet ./... && $(LINT) run ./...

# Built without optimization or symbols, as compiling it takes far longer than running it.
$(LINT):
	GOBIN=$(CURDIR)/.tools go install -ldflags=-s -gcflags='github.com/...=-N -l' github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINT_VERSION)
	mv .tools/golangci-lint $@

# FOLDERS names further folders of BulletML files, for bench and for bulletml. ONLY names sections of bench, with commas between.
bench: build
	@tools/packages.sh luajit lua5.1 time $(BULLETML_PACKAGES) $(DISPLAY_PACKAGES) chromium
	@cd bench && go run ./speed -stagerun $(STAGERUN) -only "$(ONLY)" $(abspath $(FOLDERS))

bulletml:
	@tools/packages.sh $(BULLETML_PACKAGES)
	go run ./app/bulletml/reference/match $(FOLDERS)

# Records the stored replays that have been added to record.sh. It leaves those that exist.
replays:
	go build -o bin/stagerun-headless ./cmd/stagerun
	stage/testdata/replays/record.sh $(CURDIR)/bin/stagerun-headless

dist: viewer
	@tools/packages.sh $(WINDOW_PACKAGES) gcc-mingw-w64-x86-64-win32 zip perl
	tools/dist.sh

clean:
	rm -rf bin dist .tools app/web/built
