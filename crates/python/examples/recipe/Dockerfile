# The trained policy as a league player. With `policy.onnx` in the root of the repository, from there:
#
#     docker build --platform=linux/amd64 -f crates/python/examples/recipe/Dockerfile -t policy:local .

FROM rust:1.95-slim-bookworm AS build
RUN apt-get update && apt-get install -y --no-install-recommends python3-pip
COPY . /src
RUN pip3 wheel --no-deps --wheel-dir /wheels /src/crates/python

FROM python:3.13-slim-bookworm
COPY --from=build /wheels /wheels
RUN pip install --no-cache-dir /wheels/*.whl onnxruntime
COPY crates/python/examples/recipe/play.py policy.onnx /
USER 65534:65534
ENTRYPOINT ["python", "/play.py", "/policy.onnx"]
