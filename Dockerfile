# Any image with Rust 1.93 or later, a C compiler, static glibc and CA certificates.
ARG BUILDER=docker.io/library/rust:1-bookworm

FROM ${BUILDER} AS build
WORKDIR /src
COPY . .
# Naming the target keeps the static flag away from build scripts and macros, which cannot take it.
RUN target=$(rustc --print host-tuple) \
    && RUSTFLAGS="-C target-feature=+crt-static" cargo build --release --locked --target "$target" \
    && cp "target/$target/release/minimaxd" /minimaxd

FROM scratch
COPY --from=build /minimaxd /minimaxd
# For rediss://.
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
# Served with --games /games.
COPY examples/games /games
USER 65532:65532
# The port is PORT, or else 8080.
ENV MINIMAXD_LISTEN=0.0.0.0
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=3s CMD ["/minimaxd", "health"]
ENTRYPOINT ["/minimaxd"]
