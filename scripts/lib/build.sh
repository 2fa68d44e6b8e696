# shellcheck shell=bash
# Configures and builds. All that it prints goes to standard error, which leaves standard output to the program.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck source=scripts/lib/packages.sh
source "$root/scripts/lib/packages.sh"

# configure PRESET
configure() {
  local log
  log=$(cmake -S "$root" --preset "$1" ${CI:+-DMARIONETTE_WERROR=ON} 2>&1) || {
    echo "$log" >&2
    return 1
  }
}

# build TARGET
build() {
  cmake --build "$root/build" --parallel "$(nproc)" --target "$1" >&2
}
