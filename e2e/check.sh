#!/usr/bin/env bash
# Runs every check and test, and installs what they need.
set -euo pipefail
cd "$(dirname "$0")/.."
. e2e/packages.sh
export CGO_ENABLED=0
mkdir -p .tools

step() { printf '\n== %s (%ss)\n' "$1" "$SECONDS"; }

# in_background NAME COMMAND... keeps the command's output for `await NAME`.
in_background() {
  "${@:2}" >".tools/$1.log" 2>&1 &
  printf -v "pid_$1" %s $!
}

await() {
  local pid="pid_$1" status=0
  wait "${!pid}" || status=$?
  cat ".tools/$1.log"
  return $status
}

trap 'kill $(jobs -p) 2>/dev/null || true' EXIT

install_linter() {
  local version=2.12.2
  .tools/golangci-lint version 2>/dev/null | grep -q "version $version " && return
  # Building it takes two minutes, which conda-forge's build saves.
  if have micromamba; then
    micromamba create -q -y -p "$PWD/.tools/lint" -c conda-forge "golangci-lint=$version"
    ln -sf lint/bin/golangci-lint .tools/golangci-lint
  else
    GOBIN="$PWD/.tools" go install "github.com/golangci/golangci-lint/v2/cmd/golangci-lint@v$version"
  fi
}

check_every_platform() {
  export GOGC=800 # The compiler otherwise spends much of its time collecting garbage.
  for GOOS in linux darwin windows; do
    for GOARCH in amd64 arm64; do
      [ "$GOOS/$GOARCH" = "$(go env GOHOSTOS)/$(go env GOHOSTARCH)" ] && continue
      export GOOS GOARCH
      # Without optimisation and debug data, since these binaries are never run.
      nice -n 19 go build -gcflags='all=-N -l -dwarf=false' -ldflags='-s -w' -o /dev/null ./host/cmd/pillion
      nice -n 19 go vet -gcflags='all=-N -l -dwarf=false' ./...
      echo "$GOOS/$GOARCH builds and vets"
    done
  done
}

# Browser tests spend much of their time waiting, so they run in several shares at once.
shares=3
test_share() {
  local names
  names=$(go test ./e2e -list '^Test' | awk "/^Test/ && NR % $shares == $1" | paste -sd '|' -)
  go test -count=1 -timeout=30m ./e2e -run "^($names)\$"
}

step "Tools"
in_background linter install_linter
in_background vet env GOGC=800 go vet ./...
need_browser
missing=()
have chromium || missing+=(chromium) # Some tests load extensions in a way that branded Chrome ignores.
have Xvfb || missing+=(xvfb)
have openbox || missing+=(openbox)
have xdotool || missing+=(xdotool)
have systemd-analyze || missing+=(systemd)
have git || missing+=(git)
[ ${#missing[@]} -eq 0 ] || install_packages "${missing[@]}"
npm ci --prefix e2e --no-audit --no-fund --silent
. e2e/managers.sh
await linter

step "JavaScript lint and types"
e2e/node_modules/.bin/biome ci --colors=off --error-on-warnings
e2e/node_modules/.bin/tsc -p e2e

step "Go lint"
await vet
go mod tidy -diff
.tools/golangci-lint run

step "Tests"
in_background platforms check_every_platform
for ((share = 0; share < shares; share++)); do in_background "share$share" test_share $share; done
failed=0
go test -count=1 $(go list ./... | grep -v '/e2e$') || failed=1
for ((share = 0; share < shares; share++)); do await "share$share" || failed=1; done

step "Other platforms"
await platforms || failed=1
[ $failed -eq 0 ] || { step "Failed" && exit 1; }
step "Passed"
