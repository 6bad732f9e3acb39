# shellcheck shell=bash
# Sourced by the other scripts. All that it prints goes to standard error, so that the standard
# output of scripts/run is assay's alone.

root=$(cd "$(dirname "${BASH_SOURCE[0]}")/.." && pwd)

# Installs those of the named Debian packages that are missing.
install_packages() {
  if ! command -v dpkg-query >/dev/null; then
    echo "This is not Debian: install the libraries of scripts/packages.txt yourself." >&2
    return
  fi
  local package present missing=() as_root=()
  present=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n')
  for package in "$@"; do
    grep -qxF "installed $package" <<<"$present" || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  echo "Installing missing packages: ${missing[*]}" >&2
  ((EUID == 0)) || as_root=(sudo)
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 </dev/null
}

install_build_packages() {
  local packages
  mapfile -t packages < <(grep -v '^#' "$root/scripts/packages.txt")
  install_packages "${packages[@]}"
}

# Builds the named targets in build/, optimised.
build() {
  install_build_packages
  [[ -f $root/build/build.ninja || -f $root/build/Makefile ]] ||
    cmake -S "$root" -B "$root/build" -G Ninja -DCMAKE_BUILD_TYPE=Release >&2
  cmake --build "$root/build" --parallel "$(nproc)" --target "$@" |
    sed -u '/^ninja: no work to do/d; /Re-checking globbed directories/d' >&2
}
