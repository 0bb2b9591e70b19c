#!/usr/bin/env bash
# Runs `pillion demo` from the checkout.
set -euo pipefail
cd "$(dirname "$0")/.."
. e2e/packages.sh

need_browser
echo "Building Pillion…"
CGO_ENABLED=0 exec go run ./host/cmd/pillion demo "$@"
