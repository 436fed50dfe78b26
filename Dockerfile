ARG BASE=python:3.12-slim

FROM ${BASE} AS build
RUN python3 -m venv /opt/glassnet
COPY requirements.txt /source/
RUN /opt/glassnet/bin/pip install --no-cache-dir --require-hashes -r /source/requirements.txt
COPY . /source
RUN /opt/glassnet/bin/pip install --no-cache-dir --no-deps /source

FROM ${BASE}
RUN useradd --uid 1000 --create-home glassnet && install -d -o glassnet /data
COPY --from=build /opt/glassnet /opt/glassnet
ENV PATH=/opt/glassnet/bin:$PATH \
    GLASSNET_HOST=0.0.0.0 \
    GLASSNET_PORT=8000 \
    GLASSNET_DATA_DIR=/data \
    GLASSNET_NO_BROWSER=1
USER 1000
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=5s --start-period=10s \
    CMD ["python", "-c", "import http.client, os; c = http.client.HTTPConnection('127.0.0.1', os.environ['GLASSNET_PORT']); c.request('GET', '/api/health'); assert c.getresponse().status == 200"]
CMD ["glassnet", "serve"]
