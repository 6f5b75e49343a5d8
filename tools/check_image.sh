#!/usr/bin/env bash
# Builds the Dockerfile with buildah, runs the image, and plays every game on it. It needs no Docker
# engine. Usage: tools/check_image.sh [BUILDER_IMAGE]
set -euo pipefail
cd "$(dirname "$0")/.."
export STORAGE_DRIVER=vfs BUILDAH_ISOLATION=chroot BUILDAH_FORMAT=docker
port=${PORT:-18080}

buildah build ${1:+--build-arg "BUILDER=$1"} --tag minimaxd .
container=$(buildah from minimaxd)
set -m
buildah run --env "MINIMAXD_LISTEN=127.0.0.1:$port" "$container" /minimaxd &
trap 'kill -- -$!; wait; buildah rm "$container" >/dev/null' EXIT

health() { buildah run --env "MINIMAXD_LISTEN=0.0.0.0:$port" "$container" /minimaxd health; }
for _ in {1..20}; do health && break || sleep 0.5; done
python3 tools/service/every_game.py "$port"
