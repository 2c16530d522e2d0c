# shellcheck shell=bash
# Finds or installs what the tests need. Other scripts source this file.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/graphshift
scripts=$(cd "${BASH_SOURCE[0]%toolchain.sh}." && pwd)

have() { command -v "$1" >/dev/null; }

fail() {
  printf '%s\n' "$@" >&2
  exit 2
}

# Fills `facts` from runtime-shim/toolchain, whose README.md gives the format.
declare -gA facts=()
read_facts() {
  local file key words earlier
  for file in "$scripts"/../runtime-shim/toolchain/*.txt; do
    while read -r key words; do
      [[ $key == [a-z]* ]] || continue
      for earlier in "${!facts[@]}"; do
        words=${words//"{$earlier}"/"${facts[$earlier]}"}
      done
      facts[$key]+=${facts[$key]:+ }$words
    done <"$file"
  done
}
read_facts

# fact KEY: prints its words.
fact() {
  [[ -v facts[$1] ]] || fail "The toolchain's facts lack $1."
  printf '%s\n' "${facts[$1]}"
}

# conda_install PREFIX PACKAGE...: makes PREFIX from conda-forge, unless an earlier run finished it.
conda_install() {
  local prefix=$1 client
  shift
  [[ -e $prefix/conda-meta/history && ! -e $prefix.unfinished ]] && return
  for client in $(fact conda.clients); do
    have "$client" || continue
    echo "Installing $* into $prefix" >&2
    mkdir -p "${prefix%/*}"
    rm -rf "$prefix"
    touch "$prefix.unfinished"
    "$client" create --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$@" >&2 ||
      return
    rm "$prefix.unfinished"
    return
  done
  return 1
}

# debian_install PACKAGE...: only as root, as in a container; nobody's machine is changed unasked.
debian_install() {
  [[ $EUID == 0 ]] && have apt-get || return
  echo "Installing $*" >&2
  local install=(env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@")
  "${install[@]}" >/dev/null 2>&1 || { apt-get update -qq && "${install[@]}" >/dev/null; }
}

# need PROGRAM DEBIAN_PACKAGE [CONDA_PACKAGE]: puts PROGRAM on the PATH.
need() {
  local prefix=$cache/tools/$1
  have "$1" && return
  if [[ -n ${3:-} ]] && conda_install "$prefix" "$3"; then
    PATH=$PATH:$prefix/bin
  else
    debian_install "$2" ||
      fail "The tests need $1. Install it (on Debian or Ubuntu: sudo apt install $2) and run this again."
  fi
}

# For bindgen, which also looks in LIBCLANG_PATH.
need_libclang() {
  [[ -n ${LIBCLANG_PATH:-} ]] && return
  compgen -G '/usr/lib/llvm-*/lib/libclang.so' >/dev/null || compgen -G '/usr/lib*/libclang.so' >/dev/null ||
    debian_install libclang-dev ||
    fail "The tests need libclang. Install it (on Debian or Ubuntu: sudo apt install libclang-dev)," \
      "or name its folder in LIBCLANG_PATH."
}

have_conda() {
  local client
  for client in $(fact conda.clients); do
    have "$client" && return
  done
  return 1
}

# setup PART: the checkout's own `graphshift setup`.
setup() {
  cargo run --locked --quiet --manifest-path "$scripts/../migrator/Cargo.toml" --bin graphshift -- setup "$1" >&2
}

# Sets GRAPHSHIFT_CXX.
need_compiler() {
  local installed name
  name=$(fact compiler.name)
  installed=$cache/$(fact compiler.folder)/bin/$name
  if [[ -n ${GRAPHSHIFT_CXX:-} ]]; then
    have "$GRAPHSHIFT_CXX" || fail "GRAPHSHIFT_CXX is $GRAPHSHIFT_CXX, which is not a program."
  elif have "$name"; then
    GRAPHSHIFT_CXX=$(command -v "$name")
  elif [[ -e $installed && ! -e $cache/$(fact compiler.unfinished) ]] || { have_conda && setup compiler; }; then
    GRAPHSHIFT_CXX=$installed
  else
    fail "The tests need a SYCL compiler. There is no $name on the PATH, and none could be installed." \
      "Do one of these, and run this again:" \
      "  - install micromamba, mamba or conda, with access to conda-forge (x86-64 Linux, 3.5 GB);" \
      "  - install Intel's DPC++ $(fact compiler.version) or later with its OpenCL CPU runtime, and put $name on" \
      "    the PATH or name it in GRAPHSHIFT_CXX."
  fi
  export GRAPHSHIFT_CXX
}

# Installs the libraries, unless the user names the folder of each.
need_libraries() {
  local list library variable packages=() variables=() is_named=true
  list=$cache/$(fact libraries.folder)/finished
  for library in $(fact libraries); do
    variable=$(fact "$library.variable")
    packages+=("$(fact "$library.packages")") variables+=("$variable")
    [[ -n ${!variable:-} ]] || is_named=false
  done
  $is_named && return
  [[ -e $list && $(<"$list") == "${packages[*]}" ]] && return
  { python3 -m pip --version >/dev/null 2>&1 || have_conda; } && setup libraries && return
  fail "The tests need oneMKL and oneDPL. Install pip or micromamba, with access to PyPI, or name the" \
    "libraries' folders in: ${variables[*]}"
}

# Prints the folders that may hold the libraries, one a line.
library_folders() {
  local library variable
  for library in $(fact libraries); do
    variable=$(fact "$library.variable")
    [[ -z ${!variable:-} ]] || echo "${!variable}"
  done
  printf '%s\n' "$cache/$(fact libraries.folder)"{,/local}
}

# Sets NVIM_BINARY. Distributions' Neovim is often older than the 0.11 that the plugin needs.
need_neovim() {
  if [[ -n ${NVIM_BINARY:-} ]]; then
    return
  elif conda_install "$cache/tools/nvim" "nvim>=0.11"; then
    export NVIM_BINARY=$cache/tools/nvim/bin/nvim
  else
    have nvim || fail "The tests need Neovim 0.11 or later. Put it on the PATH, or name it in NVIM_BINARY."
  fi
}
