# shellcheck shell=bash
# Sourced by the other scripts. `use_toolchain_for TARGET` puts on PATH a Rust that can build for TARGET:
#
# 1. the conda environment that STEERLAB_TOOLCHAIN names, if it is set;
# 2. the Rust that is on PATH already, if it has the target or `rustup target add` can fetch it;
# 3. one from conda-forge, which micromamba makes in the user's cache folder.
#
# Call it in a subshell to keep the usual Rust for what follows.

# A standard library fits only the compiler of the very same version.
CONDA_RUST_VERSION=1.96.0

use_toolchain_for() {
    local target=$1
    if [ -z "${STEERLAB_TOOLCHAIN:-}" ]; then
        if has_target "$target"; then
            return
        fi
        if command -v rustup >/dev/null && rustup target add "$target" && has_target "$target"; then
            return
        fi
        echo "rustup cannot add $target, so Rust is taken from conda-forge" >&2
    fi

    if [ ! -x "$(conda_prefix)/bin/rustc" ]; then
        conda_install "rust=$CONDA_RUST_VERSION"
    fi
    PATH="$(conda_prefix)/bin:$PATH"
    if has_target "$target"; then
        return
    fi
    local version
    version=$(rustc --version | cut -d ' ' -f 2)
    if [ "$target" = x86_64-pc-windows-gnu ]; then
        conda_install "rust-src=$version"
        build_mingw_standard_library "$target"
    else
        conda_install "rust-std-$target=$version"
    fi
}

# `use_tool NAME` puts conda-forge's NAME on PATH, unless there is one already.
use_tool() {
    if command -v "$1" >/dev/null; then
        return
    fi
    if [ ! -x "$(conda_prefix)/bin/$1" ]; then
        conda_install "$1"
    fi
    # Last, so that the Rust beside it does not take over.
    PATH="$PATH:$(conda_prefix)/bin"
}

has_target() {
    local folder
    folder=$(rustc --print target-libdir --target "$1") && compgen -G "${folder//\\//}/libstd-*.rlib" >/dev/null
}

conda_prefix() {
    echo "${STEERLAB_TOOLCHAIN:-${XDG_CACHE_HOME:-$HOME/.cache}/steerlab/rust-$CONDA_RUST_VERSION}"
}

conda_install() {
    local prefix
    prefix=$(conda_prefix)
    if compgen -G "$prefix/conda-meta/${1/=/-}-*.json" >/dev/null; then
        return
    fi
    if ! command -v micromamba >/dev/null; then
        echo "error: $1 is missing, and so is micromamba, which would fetch it from conda-forge" >&2
        return 1
    fi
    local verb=create
    if [ -d "$prefix/conda-meta" ]; then
        verb=install
    fi
    micromamba "$verb" --yes --quiet --prefix "$prefix" --override-channels --channel conda-forge "$1"
}

# conda-forge has no standard library for MinGW, so it is built once, and put where rustup would put it.
build_mingw_standard_library() {
    local target=$1
    local sources libraries scratch
    sources=$(rustc --print sysroot)/lib/rustlib/src/rust/library
    libraries=$(rustc --print target-libdir --target "$target")
    scratch=$(mktemp -d)
    mkdir -p "$libraries"
    (
        cd "$scratch" || exit
        export RUSTC_BOOTSTRAP=1
        for object in rsbegin rsend; do
            rustc -O --target "$target" --emit "obj=$libraries/$object.o" "$sources/rtstartup/$object.rs"
        done
        cargo init --quiet --lib --vcs none --name empty
        cargo build --release -Zbuild-std --target "$target" --target-dir built
        rm built/"$target"/release/deps/libempty-*
        cp built/"$target"/release/deps/*.{rlib,rmeta} "$libraries"
    )
    rm -r "$scratch"
}
