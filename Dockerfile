# For hosts that forbid user namespaces, and for macOS and Windows. Games go into a volume:
#
#   docker build --platform linux/amd64 -t playfield .
#   docker run --rm -v playfield:/cache playfield install supertux
#   docker run --rm -v playfield:/cache playfield verify supertux
#
# Runs are written to /home/player, the working folder: mount one of yours there to keep them.
FROM debian:13-slim

RUN apt-get update \
    && apt-get install -y --no-install-recommends \
        ca-certificates debian-archive-keyring mmdebstrap python3 python3-venv \
    && rm -rf /var/lib/apt/lists/*

COPY pyproject.toml README.md LICENSE /source/
COPY src /source/src
RUN python3 -m venv /opt/playfield \
    && /opt/playfield/bin/pip install --no-cache-dir /source \
    && useradd --create-home player \
    && install -d -o player /cache

# A container forbids the sandbox's namespaces, and is itself what confines the games.
ENV PATH=/opt/playfield/bin:$PATH PLAYFIELD_CACHE=/cache PLAYFIELD_SANDBOX=off
USER player
WORKDIR /home/player
ENTRYPOINT ["playfield"]
