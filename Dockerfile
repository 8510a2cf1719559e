# Any Debian image will do. Python is installed if the image has none.
ARG BASE=python:3.13-slim

FROM ${BASE} AS base
RUN command -v python3 || (apt-get update \
    && apt-get install -y --no-install-recommends ca-certificates libseccomp2 python3 python3-venv \
    && rm -rf /var/lib/apt/lists/*)

FROM base AS build
# Any of torch, pandas, sklearn and matplotlib, and cluster for several machines:
#     --build-arg EXTRAS=torch,pandas
ARG EXTRAS=""
# Where pip may also look, such as in the index of PyTorch's much smaller CPU builds.
ARG PIP_EXTRA_INDEX_URL
COPY . /source
RUN python3 -m venv /opt/mlkata \
    && extras=$(echo "$EXTRAS" | tr -d '[]') \
    && /opt/mlkata/bin/pip install --no-cache-dir --constraint /source/constraints.txt \
        "/source${extras:+[$extras]}"

FROM base
COPY --from=build /opt/mlkata /opt/mlkata
RUN useradd --system --uid 10001 mlkata && install -d -o mlkata -m 700 /data
USER mlkata
ENV PATH=/opt/mlkata/bin:$PATH MLKATA_DATA_DIR=/data MLKATA_HOST=0.0.0.0 MLKATA_PORT=8000
VOLUME /data
EXPOSE 8000
HEALTHCHECK CMD python3 -c "import urllib.request as r; r.urlopen('http://127.0.0.1:$MLKATA_PORT/healthz')"
ENTRYPOINT ["mlkata"]
CMD ["serve"]
