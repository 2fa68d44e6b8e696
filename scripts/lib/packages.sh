# shellcheck shell=bash
# The Debian packages that each script needs, and their installation.

# shellcheck disable=SC2034 # The scripts that source this file read these lists.
{
  run_packages=(
    g++ cmake ninja-build pkgconf ccache glslc
    libopenxr-dev libvulkan-dev libvulkan-volk-dev mesa-vulkan-drivers libglfw3-dev libimgui-dev libopenal-dev
    libglm-dev libtinyobjloader-dev nlohmann-json3-dev libcli11-dev libfmt-dev libstb-dev fonts-open-sans
    liburdfdom-dev libconsole-bridge-dev libpugixml-dev libassimp-dev libtinygltf-dev libeigen3-dev libglu1-mesa-dev
    libcereal-dev libmeshoptimizer-dev libdraco-dev libwebp-dev libepoxy-dev python3-dev pybind11-dev
  )
  package_packages=("${run_packages[@]}" dpkg-dev file)
  test_packages=(
    "${package_packages[@]}" git man-db zsh fish desktop-file-utils
    catch2 libbenchmark-dev vulkan-validationlayers openxr-layer-corevalidation libopenxr-utils
    python3-pytest python3-numpy python3-pil ffmpeg xvfb xdotool x11-apps x11-utils openbox
    liborocos-kdl-dev libfcl-dev assimp-testmodels strace gltfpack draco libgl1-mesa-dri libglx-mesa0 libegl-mesa0 libgles2
    xserver-xorg-core xserver-xorg-video-dummy mono-mcs mono-runtime python3-matplotlib
  )
  lint_packages=("${test_packages[@]}" g++-mingw-w64-x86-64-posix clang-format clang-tidy shellcheck flake8 mypy)
  windows_packages=(
    g++-mingw-w64-x86-64-posix libz-mingw-w64-dev cmake ninja-build pkgconf ccache glslc dpkg-dev python3-jinja2
  )
}

# Installs those of the given packages that are missing, and says so first.
install_missing() {
  if ! command -v apt-get >/dev/null; then
    echo "This is not Debian, so nothing is installed. The build needs what Debian calls: $*" >&2
    return
  fi
  local installed package missing=() as_root=()
  # shellcheck disable=SC2016 # dpkg-query expands these.
  installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n' "$@" 2>/dev/null || true)
  for package in "$@"; do
    grep -qxF "installed $package" <<<"$installed" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0

  echo "Installing with apt-get: ${missing[*]}" >&2
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "There is no sudo here. As root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi
  # One unreachable source should not stop an installation that the others can serve.
  "${as_root[@]}" apt-get update -qq >&2 || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -qq -y --no-install-recommends "${missing[@]}" >&2 </dev/null
}
