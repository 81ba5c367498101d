#!/bin/sh
# Install this checkout into its .venv, at the tested versions and with the CPU build of torch.
#
#   sh deploy/install.sh [EXTRA]
#
# PYTHON names the interpreter, and TORCH_INDEX where the CPU build is to be had.
set -eu
cd "$(dirname "$0")/.."

version=$(cat .python-version)

is_supported() {
    "$1" --version 2>/dev/null | grep -qF "Python $version."
}

find_python() {
    python=${PYTHON:-python$version}
    is_supported "$python" && return
    if [ -n "${PYTHON:-}" ]; then
        echo "Biasbot needs Python $version, which $PYTHON is not." >&2
        exit 1
    fi
    # Toolforge's images, like most distributions, have only one Python.
    echo "There is no $python here, so uv fetches one." >&2
    python3 -m venv --clear .venv
    pip install --quiet uv
    .venv/bin/uv venv --quiet --clear --no-project --python "$version" build/python
    python=build/python/bin/python
}

pip() {
    .venv/bin/python -m pip --disable-pip-version-check "$@"
}

# On Linux, PyPI's torch brings several gigabytes of CUDA libraries, which only training could use.
install_cpu_torch() {
    build="$(grep '^torch==' constraints.txt)+cpu"
    # A mirror or a folder of wheels that pip already knows of comes first.
    pip install --quiet --no-deps "$build" 2>/dev/null && return
    pip install --no-deps --retries 0 --timeout 20 \
        --index-url "${TORCH_INDEX:-https://download.pytorch.org/whl/cpu}" "$build" && return
    echo "The CPU build of torch is out of reach, so the much larger default build is installed." >&2
}

# This also replaces a venv that was left half made, or whose interpreter has gone or is another version.
if ! is_supported .venv/bin/python || ! pip --version >/dev/null 2>&1; then
    find_python
    "$python" -m venv --clear .venv
fi

echo "Installing Biasbot and its dependencies in .venv; the first time, this takes a few minutes." >&2
# A build of the right version stays, so that someone who trains on a GPU keeps theirs.
if [ "$(uname -s)" = Linux ] && ! pip freeze | grep -q "^$(grep '^torch==' constraints.txt)"; then
    install_cpu_torch
fi
pip install --quiet --constraint constraints.txt --editable ".${1:+[$1]}"
