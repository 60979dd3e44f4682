#!/bin/sh
# Builds the release archives into dist/, each with the manual, the patterns that it links to, and the license notices of what it links.
set -eu
version=$(go run ./cmd/stagerun --version | cut -d' ' -f3)
rm -rf dist
mkdir dist

notices() {
  printf 'stagerun is built with the Go standard library and the modules below.\n\n==== Go ====\n\n'
  cat "$(go env GOROOT)/LICENSE"
  go list -tags "$1" -deps -f '{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}} {{.Dir}}{{end}}{{end}}' ./cmd/stagerun | sort -u |
    while read -r module release folder; do
      printf '\n==== %s %s ====\n\n' "$module" "$release"
      # Some modules carry others inside them, such as GLFW and the Go fonts.
      files=$(find "$folder" -type f \( -iname 'licen[sc]e*' -o -iname 'copying*' -o -iname 'notice*' -o -path '*/gofont/ttfs/README' \) ! -name '*.go' | sort)
      [ -n "$files" ] || { echo "no license file in $module" >&2; exit 1; }
      echo "$files" | while read -r file; do cat "$file"; echo; done
    done
}

# archive OS ARCH [TAGS]
archive() (
  tags=${3:-}
  name=stagerun-$version-$1-$2${tags:+-$tags}
  export GOOS="$1" GOARCH="$2" CGO_ENABLED=0
  [ -z "$tags" ] || CGO_ENABLED=1
  mkdir "dist/$name"
  go build -trimpath -ldflags=-s -tags "$tags" -o "dist/$name/" ./cmd/stagerun
  notices "$tags" >"dist/$name/NOTICES.txt"
  cp -R README.md CHANGELOG.md ARCHITECTURE.md docs "dist/$name/"
  mkdir "dist/$name/patterns"
  cp patterns/*.lua patterns/*.toml "dist/$name/patterns/"
  cd dist
  if [ "$1" = windows ]; then zip -qr "$name.zip" "$name"; else tar -czf "$name.tar.gz" --owner=0 --group=0 "$name"; fi
  rm -r "$name"
)

for os in linux darwin windows; do
  archive $os amd64
  archive $os arm64
done
archive linux "$(go env GOHOSTARCH)" window

echo "Checking that the Windows build with the window compiles"
GOOS=windows GOARCH=amd64 CGO_ENABLED=1 CC=x86_64-w64-mingw32-gcc go build -o /dev/null ./cmd/stagerun
(cd dist && sha256sum stagerun-* | tee SHA256SUMS)
