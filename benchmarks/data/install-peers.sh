#!/usr/bin/env bash
# Install the engines that `shunshou bench`, `eval` and `simulate` compare with. Debian 12, as root; safe to run again.
set -euo pipefail
unpacked=$HOME/.cache/zhuyin-peers

# ibus-libzhuyin is here for its model files: libpinyin-data is Simplified Chinese.
packages=(libchewing3 libchewing3-data librime1 librime-bin rime-data-bopomofo
          rime-prelude rime-essay libzhuyin15 ibus-libzhuyin)
installed=$(dpkg-query -W -f '${db:Status-Status}\n' "${packages[@]}" 2>/dev/null | grep -cx installed || true)
if [ "$installed" -ne "${#packages[@]}" ]; then
    apt-get update -qq
    DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${packages[@]}"
fi

# Debian 12's libchewing dates from 2016. Debian 13's 0.9.1 runs here too, so unpack it
# in the user's cache, using private apt lists: the system's apt set-up stays as it is.
target=$unpacked/chewing
if [ ! -x "$target/usr/bin/chewing-cli" ]; then
    work=$(mktemp -d)
    trap 'rm -rf "$work"' EXIT
    mkdir -p "$work/lists/partial" "$work/sources" "$unpacked"
    mirror=$(awk '$1 == "URIs:" { print $2; exit }' /etc/apt/sources.list.d/debian.sources)
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] $mirror trixie main" >"$work/trixie.list"
    apt=(apt-get -qq -o "Dir::Etc::SourceList=$work/trixie.list" -o "Dir::Etc::SourceParts=$work/sources"
         -o "Dir::State::Lists=$work/lists" -o Dir::Cache::pkgcache= -o Dir::Cache::srcpkgcache=)
    chmod 755 "$work"
    "${apt[@]}" update
    (cd "$work" && "${apt[@]}" download libchewing3/trixie libchewing3-data/trixie chewing-tools/trixie)
    for deb in "$work"/*.deb; do dpkg-deb -x "$deb" "$work/tree"; done
    rm -rf "$target"
    mv "$work/tree" "$target"
fi
