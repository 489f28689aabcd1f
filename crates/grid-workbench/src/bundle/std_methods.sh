#!/usr/bin/env bash
# Rewrites std_methods.txt from the installed toolchain's documentation (rustup's rust-docs).
set -euo pipefail
docs=$(rustc --print sysroot)/share/doc/rust/html
grep -rhoE --include='*.html' --exclude-dir=arch 'id="(ty)?method\.\w+' "$docs"/{std,core,alloc} |
    cut -d. -f2 | LC_ALL=C sort -u | fmt -w 100 >"$(dirname "$0")/std_methods.txt"
