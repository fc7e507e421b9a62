# The free-for-all example as a league player. From the root of the repository:
#
#     docker build --platform=linux/amd64 -f crates/python/examples/ffa_bot/Dockerfile -t ffa-bot:local .

FROM rust:1.95-slim-bookworm AS build
RUN apt-get update && apt-get install -y --no-install-recommends python3-pip
COPY . /src
RUN pip3 wheel --no-deps --wheel-dir /wheels /src/crates/python

FROM python:3.13-slim-bookworm
COPY --from=build /wheels /wheels
RUN pip install --no-cache-dir /wheels/*.whl
COPY crates/python/examples/ffa_bot/bot.py /bot.py
USER 65534:65534
ENTRYPOINT ["python", "/bot.py"]
