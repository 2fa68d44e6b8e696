# shellcheck shell=bash
# Configures and builds. All that it prints goes to standard error, which leaves standard output to the program.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
source "$root/scripts/lib/packages.sh"

# quietly COMMAND...: shows what it printed only if it fails.
quietly() {
  local log
  log=$("$@" 2>&1) || {
    echo "$log" >&2
    return 1
  }
}

# configure PRESET [OPTION...]
configure() {
  quietly cmake -S "$root" --preset "$@" ${CI:+-DMARIONETTE_WERROR=ON}
}

# build TARGET
build() {
  cmake --build "$root/build" --parallel "$(nproc)" --target "$1" >&2
}

# build_for_tests TARGET [PACKAGE...]: installs the tests' packages and these, and builds with the test preset.
build_for_tests() {
  install_missing "${test_packages[@]}" "${@:2}"
  configure test
  build "$1"
}
