# The league's player: one static binary, run as nobody.
#
#     docker build --platform=linux/amd64 -t human:local .
#
# To enter your own judge or parameters, put the files in `entry`, and give the options as the arena's `human:` takes them:
#
#     docker build --platform=linux/amd64 -t human:local --build-arg OPTIONS=judge=judge.toml,params=tuned.toml .

FROM rust:1.95-slim AS build
WORKDIR /src
COPY . .
# With a named target the flags leave build scripts and macros alone, which cannot be linked statically.
# Linked statically, getrandom would read /dev/urandom unless told to ask the kernel.
# The --config lets this file build a package that has no profile `lto` of its own.
RUN RUSTFLAGS='-C target-feature=+crt-static -C strip=symbols --cfg getrandom_backend="linux_getrandom"' \
    cargo build --locked --package generals-human --target x86_64-unknown-linux-gnu \
    --profile lto --config 'profile.lto.inherits="release"'
ARG OPTIONS=""
# The user `nobody` must be able to read the files. A bad option or a missing file stops the build, and not a game.
RUN mkdir -p entry && chmod -R a+rX entry && cd entry \
    && ../target/x86_64-unknown-linux-gnu/lto/human --options="$OPTIONS" --stdio </dev/null

FROM scratch
COPY --from=build /src/target/x86_64-unknown-linux-gnu/lto/human /human
COPY --from=build /src/entry /entry
WORKDIR /entry
# The league may start /human without arguments.
ARG OPTIONS=""
ENV HUMAN_OPTIONS="$OPTIONS"
USER 65534:65534
ENTRYPOINT ["/human"]
