# shellcheck shell=bash
# Cross-builds for Windows. The dependencies are always Debian 12's, whichever release this is, so that the zip holds
# the versions that were tested. They are built once, into a cache.

source "$(dirname "${BASH_SOURCE[0]}")/build.sh"

windows_release=bookworm
windows_cache=${XDG_CACHE_HOME:-$HOME/.cache}/marionette/windows
windows_recipe=$root/packaging/windows/dependencies
# Source packages to build, and binary packages that hold only headers or a font.
windows_sources=(
  assimp console-bridge draco fmtlib glfw3 imgui libjsoncpp libstb libwebp meshoptimizer minizip openxr-sdk-source
  pugixml tinygltf tinyobjloader tinyxml urdfdom
)
windows_headers=(
  catch2 fonts-open-sans libcereal-dev libcli11-dev libeigen3-dev libglm-dev liburdfdom-headers-dev libutfcpp-dev
  libvulkan-dev libvulkan-volk-dev nlohmann-json3-dev
)

# A change to how they are built, or to the compiler, empties the cache.
recipe_key() {
  {
    cat "$windows_recipe"/* "$root/cmake/MinGW.cmake"
    echo "${windows_sources[*]} ${windows_headers[*]}"
    x86_64-w64-mingw32-g++-posix --version
  } | sha256sum
}

# private_apt FOLDER ARGUMENT...: apt-get with its lists and its state in FOLDER, so that it needs no root.
private_apt() {
  apt-get -qq -oDir::Etc::sourcelist="$1/sources.list" -oDir::Etc::sourceparts=- -oDir::State::Lists="$1/lists" \
    -oDir::State::status=/dev/null -oDir::Cache="$1/cache" -oAPT::Sandbox::User="$(id -un)" "${@:2}"
}

# fetch_dependencies WORK ROOT: unpacks the sources into WORK/sources, and the headers and all licences into ROOT.
fetch_dependencies() (
  local apt=$1/apt sources=$1/sources mirror package licence
  # shellcheck disable=SC1091,SC2016 # That file is the system's, and apt expands the format.
  mirror=$(source /etc/os-release && apt-get indextargets --no-release-info --format '$(REPO_URI)' \
    "Release: $VERSION_CODENAME" 'Component: main' | sed -n 1p)
  [[ -n $mirror ]] || { echo "apt's sources name no Debian mirror for this release." >&2; return 1; }
  mkdir -p "$apt/lists/partial" "$apt/cache" "$sources/libepoxy" "$2"
  printf '%s [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] %s %s main\n' \
    deb "$mirror" "$windows_release" deb-src "$mirror" "$windows_release" >"$apt/sources.list"
  cd "$apt" || return
  private_apt "$apt" update --error-on=any
  private_apt "$apt" download "${windows_headers[@]}"
  private_apt "$apt" source --download-only --only-source "${windows_sources[@]}"
  private_apt "$apt" source --tar-only --only-source libepoxy # Debian does not patch it.
  for package in "${windows_headers[@]}"; do
    dpkg-deb --extract "$package"_*.deb "$2"
    install -D -m 644 "$2/usr/share/doc/$package/copyright" "$2/licences/${package%-dev}.txt"
  done
  for package in "${windows_sources[@]}"; do
    dpkg-source -q --no-check --extract "$package"_*.dsc "$sources/$package" # apt has checked it.
    rm -rf "$sources/$package/.pc" # The files as they were before Debian's patches.
    cp "$sources/$package/debian/copyright" "$2/licences/$package.txt"
  done
  tar --extract --file libepoxy_*.orig.tar.gz --directory "$sources/libepoxy" --strip-components 1
  cp "$sources/libepoxy/COPYING" "$2/licences/libepoxy.txt"
  rm "$2/licences/catch2.txt" # Only the tests have it.
  mv "$2"/usr/lib/*-linux-* "$2/usr/lib/host" # cmake/MinGW.cmake looks here, whatever this machine's processor is.
  for package in gcc-mingw-w64-base mingw-w64-common libz-mingw-w64-dev; do
    cp "/usr/share/doc/$package/copyright" "$2/licences/${package%-dev}.txt"
  done
  for licence in Apache-2.0 GPL-3 MPL-2.0; do # Debian's notices only point to these. GCC's runtime has an exception.
    cp "/usr/share/common-licenses/$licence" "$2/licences/$licence.txt"
  done
)

build_dependencies() {
  local cache=$windows_cache
  ! cmp -s "$cache/key" <(recipe_key) || return 0
  echo "Building the dependencies for Windows, once, in $cache" >&2
  rm -rf "$cache"
  fetch_dependencies "$cache/work" "$cache" >&2
  quietly cmake -S "$windows_recipe" -B "$cache/work/build" -G Ninja --toolchain "$root/cmake/MinGW.cmake" \
    -DMARIONETTE_WINDOWS_ROOT="$cache" -DSOURCES="$cache/work/sources" -DCMAKE_INSTALL_PREFIX="$cache/usr" \
    -DCMAKE_BUILD_TYPE=Release
  CMAKE_BUILD_PARALLEL_LEVEL=$(nproc) quietly cmake --build "$cache/work/build" --target install
  rm -rf "$cache/work"
  recipe_key >"$cache/key"
}

# build_for_windows TARGET...: installs what is missing, and builds these in build-windows/.
build_for_windows() {
  install_missing "${windows_packages[@]}"
  build_dependencies
  # Unpacked headers keep their old dates, so Ninja would not notice new ones.
  cmp -s "$windows_cache/key" "$root/build-windows/dependencies-key" || rm -rf "$root/build-windows"
  configure windows -DMARIONETTE_WINDOWS_ROOT="$windows_cache"
  cp "$windows_cache/key" "$root/build-windows/dependencies-key"
  cmake --build "$root/build-windows" --parallel "$(nproc)" --target "$@" >&2
}

# Packs what is built, and prints the zip's path.
make_zip() {
  rm -f "$root"/build-windows/*.zip
  quietly cpack --config "$root/build-windows/CPackConfig.cmake" -B "$root/build-windows"
  rm -rf "$root/build-windows/_CPack_Packages"
  echo "$root"/build-windows/*.zip
}
