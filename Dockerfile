FROM python:3.11-slim AS build
WORKDIR /source
COPY requirements.txt ./
RUN python -m venv --without-pip /opt/gamble-chess \
    && pip --python /opt/gamble-chess/bin/python install --no-cache-dir --requirement requirements.txt
COPY pyproject.toml README.md ./
COPY app app
COPY migrations migrations
RUN pip --python /opt/gamble-chess/bin/python install --no-cache-dir --no-deps .
# The engine is compiled for this machine's CPU. On another kind, the server compiles it again when it starts.
RUN XDG_CACHE_HOME=/opt/gamble-chess/share /opt/gamble-chess/bin/python -P \
        -c "from app.computer.compiled.loading import load_engine; load_engine()" \
    && chmod -R a+rX /opt/gamble-chess/share

FROM python:3.11-slim
RUN useradd --uid 10001 --no-create-home chess && install --directory --owner chess /data
COPY --from=build /opt/gamble-chess /opt/gamble-chess
ENV PATH=/opt/gamble-chess/bin:$PATH \
    XDG_CACHE_HOME=/data/cache \
    GAMBLE_CHESS_HOST=0.0.0.0 \
    GAMBLE_CHESS_LOG_FORMAT=json \
    GAMBLE_CHESS_LOG_LEVEL=info
USER 10001
# Without a database URL, games.db is kept here.
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=8s --start-period=30s CMD ["python", "-c", \
    "import http.client, os, sys; c = http.client.HTTPConnection('127.0.0.1', int(os.environ.get('GAMBLE_CHESS_PORT', 8000))); c.request('GET', '/healthz'); sys.exit(c.getresponse().status != 200)"]
ENTRYPOINT ["gamble-chess"]
CMD ["serve"]
