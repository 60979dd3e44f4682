#!/bin/sh
# Installs those of the named Debian packages that are missing, saying so first. Elsewhere it only names them.
set -eu
[ "$(uname -s)" = Linux ] || exit 0
if ! command -v apt-get >/dev/null; then
  echo "This is not Debian or Ubuntu. If a step fails, install your system's versions of: $*" >&2
  exit 0
fi

missing=
for package; do
  dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || missing="$missing $package"
done
[ -n "$missing" ] || exit 0

as_root=
[ "$(id -u)" = 0 ] || as_root=sudo
echo "Installing Debian packages${as_root:+ with sudo}:$missing" >&2
$as_root apt-get update -qq
# shellcheck disable=SC2086 # the names are words
$as_root env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends $missing >/dev/null
