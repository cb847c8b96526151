# shellcheck shell=bash
# Sourced by the other scripts. Leaves the working folder at the top of the checkout.

cd "$(dirname "$(readlink -f "${BASH_SOURCE[0]}")")/.." || exit

# Debian's own, which sees Debian's python3-* packages whatever comes first in PATH.
export PYTHON=/usr/bin/python3

# Prints the comment at the top of the calling script if the first argument asks for help.
offer_help() {
    if [[ ${1:-} == -h || ${1:-} == --help ]]; then
        sed -n '2,/^[^#]/s/^# \?//p' "scripts/${0##*/}"
        exit
    fi
}

# Runs a command, and shows its output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || { echo "$output" >&2 && return 1; }
}

# configure FOLDER [MESON OPTION...] sets a build folder up, unless that has been done.
configure() {
    [[ -f $1/build.ninja ]] || quietly meson setup "$@"
}

# One build serves both the sanitized C tests and the fuzzers.
configure_sanitized() {
    local compiler=clang
    command -v ccache >/dev/null && compiler="ccache clang"
    CC=$compiler configure build-sanitized -Dfuzzing=true -Db_sanitize=address,undefined \
        -Db_lundef=false -Doptimization=1 -Ddebug=false \
        -Dc_args='-gline-tables-only -fno-sanitize-recover=all'
}
