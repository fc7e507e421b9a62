# The league's player: one static binary, run as nobody.
#
#     docker build --platform=linux/amd64 -t human:local .

FROM rust:1.95-slim AS build
WORKDIR /src
COPY . .
# With a named target the flags leave build scripts and macros alone, which cannot be linked statically.
# Linked statically, getrandom would read /dev/urandom unless told to ask the kernel.
RUN RUSTFLAGS='-C target-feature=+crt-static -C strip=symbols --cfg getrandom_backend="linux_getrandom"' \
    cargo build --release --locked --package generals-human --target x86_64-unknown-linux-gnu

FROM scratch
COPY --from=build /src/target/x86_64-unknown-linux-gnu/release/human /human
USER 65534:65534
ENTRYPOINT ["/human"]
