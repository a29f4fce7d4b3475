#!/usr/bin/env bash
# Signs a file for Windows in place, unless its maker has.
#
#   shipping/sign-windows.sh FOLDER FILE
#
# FOLDER holds windows.p12 and windows.password. TIMESTAMP_SERVER= leaves out the time stamp.
set -euo pipefail
trap 'rm -f "$2.signed"' EXIT
osslsigncode extract-signature -in "$2" -out "$2.signed" >/dev/null 2>&1 && exit
rm -f "$2.signed"
server=${TIMESTAMP_SERVER-http://timestamp.digicert.com}
osslsigncode sign -pkcs12 "$1/windows.p12" -readpass "$1/windows.password" -h sha256 \
    -n "FreeCell Lens" ${server:+-ts "$server"} -in "$2" -out "$2.signed" >/dev/null
mv "$2.signed" "$2"
