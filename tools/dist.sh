#!/bin/sh
# Builds the release archives into dist/, each with the manual, the patterns that it links to, and the license notices of what it links.
# The window needs a C compiler for its system, so a Mac makes the archives for macOS with the window, and Linux all the others.
set -eu
version=$(go run ./cmd/stagerun --version | cut -d' ' -f3)
rm -rf dist
mkdir dist

# archive OS ARCH SUFFIX [C COMPILER]: with a compiler it has the window and sound.
archive() (
  name=stagerun-$version-$1-$2$3 tags=viewer cgo=0
  [ $# = 3 ] || tags=viewer,window cgo=1
  mkdir "dist/$name" "dist/$name/patterns"
  GOOS=$1 GOARCH=$2 CGO_ENABLED=$cgo CC=${4:-} go build -trimpath -ldflags=-s -tags "$tags" -o "dist/$name/" ./cmd/stagerun
  go run ./tools/release notices "$1" "$2" "$tags" >"dist/$name/NOTICES.txt"
  cp -R README.md CHANGELOG.md ARCHITECTURE.md docs "dist/$name/"
  cp patterns/*.lua patterns/*.toml "dist/$name/patterns/"
  cd dist
  if [ "$1" = windows ]; then zip -qr "$name.zip" "$name"; else tar -czf "$name.tar.gz" "$no_owner" "$no_group" --numeric-owner "$name"; fi
  rm -r "$name"
)

if [ "$(uname -s)" = Darwin ]; then
  no_owner=--uid=0 no_group=--gid=0
  archive darwin arm64 -window clang
  archive darwin amd64 -window clang
else
  no_owner=--owner=0 no_group=--group=0
  archive linux "$(go env GOHOSTARCH)" -window gcc
  archive windows amd64 "" x86_64-w64-mingw32-gcc
  archive windows arm64 ""
  for os in linux darwin; do
    archive $os amd64 ""
    archive $os arm64 ""
  done
fi
(cd dist && shasum -a 256 stagerun-* | tee SHA256SUMS)
