# Any image with Rust 1.93 or later, a C compiler and static glibc.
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
# Served with --games /games.
COPY examples/games /games
USER 65532:65532
ENV MINIMAXD_LISTEN=0.0.0.0:8080
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=3s CMD ["/minimaxd", "health"]
ENTRYPOINT ["/minimaxd"]
