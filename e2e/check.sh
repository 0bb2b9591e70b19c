#!/usr/bin/env bash
# Runs every check and test, and installs what they need.
set -euo pipefail
cd "$(dirname "$0")/.."
. e2e/packages.sh

step() { printf '\n== %s (%ss)\n' "$1" "$SECONDS"; }

step "Tools"
need_browser
missing=()
have Xvfb || missing+=(xvfb)
have openbox || missing+=(openbox)
have xdotool || missing+=(xdotool)
have systemd-analyze || missing+=(systemd)
[ ${#missing[@]} -eq 0 ] || install_packages "${missing[@]}"
npm ci --prefix e2e --no-audit --no-fund --silent
. e2e/managers.sh
export CGO_ENABLED=0
GOBIN="$PWD/.tools" go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v2.15.0

step "JavaScript lint and types"
e2e/node_modules/.bin/biome ci --error-on-warnings
e2e/node_modules/.bin/tsc -p e2e

step "Go lint"
go mod tidy -diff
go vet ./...
.tools/golangci-lint run

step "Tests"
go test -count=1 -timeout=14m ./...
step "Passed"
