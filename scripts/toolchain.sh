# shellcheck shell=bash
# Finds or installs what the tests need. Other scripts source this file.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/graphshift
dpcpp_version=2025.3.2
mkl_version=2025.3.1
dpl_version=2022.10.0

have() { command -v "$1" >/dev/null; }

fail() {
  printf '%s\n' "$@" >&2
  exit 2
}

# conda_install PREFIX PACKAGE...: makes PREFIX from conda-forge, unless an earlier run finished it.
conda_install() {
  local prefix=$1 client
  shift
  [[ -e $prefix/conda-meta/history && ! -e $prefix.unfinished ]] && return
  for client in micromamba mamba conda; do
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

# Sets GRAPHSHIFT_CXX.
need_compiler() {
  local prefix=$cache/toolchain-$dpcpp_version
  local packages=({dpcpp_linux-64,intel-sycl-rt,intel-opencl-rt}"=$dpcpp_version" llvm-openmp)
  if [[ -n ${GRAPHSHIFT_CXX:-} ]]; then
    have "$GRAPHSHIFT_CXX" || fail "GRAPHSHIFT_CXX is $GRAPHSHIFT_CXX, which is not a program."
  elif have icpx; then
    GRAPHSHIFT_CXX=$(command -v icpx)
  elif conda_install "$prefix" "${packages[@]}"; then
    GRAPHSHIFT_CXX=$prefix/bin/icpx
  else
    fail "The tests need a SYCL compiler. There is no icpx on the PATH, and none could be installed." \
      "Do one of these, and run this again:" \
      "  - install micromamba, mamba or conda, with access to conda-forge (x86-64 Linux, 3.4 GB);" \
      "  - install Intel's DPC++ $dpcpp_version or later with its OpenCL CPU runtime, and put icpx on" \
      "    the PATH or name it in GRAPHSHIFT_CXX."
  fi
  export GRAPHSHIFT_CXX
}

# oneMKL and oneDPL, where graphshift looks for them. conda-forge's oneMKL does not resolve.
need_libraries() {
  local prefix=$cache/libraries-$mkl_version
  local packages=({onemkl-sycl-blas,onemkl-sycl-include,mkl,mkl-include}"==$mkl_version" "onedpl-devel==$dpl_version")
  [[ -n ${MKLROOT:-} && -n ${DPL_ROOT:-} ]] && return
  [[ -e $prefix/finished ]] && return
  python3 -m pip --version >/dev/null 2>&1 || debian_install python3-pip ||
    fail "The tests install oneMKL and oneDPL with pip. Install that (on Debian or Ubuntu:" \
      "sudo apt install python3-pip), or name the libraries' folders in MKLROOT and DPL_ROOT."
  echo "Installing ${packages[*]} into $prefix" >&2
  python3 -m pip install --quiet --no-deps --ignore-installed --prefix "$prefix" "${packages[@]}" >&2
  touch "$prefix/finished"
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
