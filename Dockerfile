ARG BASE=python:3.13-slim

FROM $BASE AS build
COPY pyproject.toml README.md LICENSE /source/
COPY src /source/src
RUN python3 -m venv /opt/lead && /opt/lead/bin/pip install --no-cache-dir /source

FROM $BASE
COPY --from=build /opt/lead /opt/lead
RUN useradd --uid 10001 lead && install -d -o lead -m 700 /data
USER 10001
ENV PATH=/opt/lead/bin:$PATH LEAD_HOST=0.0.0.0 LEAD_PORT=8282 LEAD_DATA=/data LEAD_CACHE=/data/cache
VOLUME /data
EXPOSE 8282
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import http.client, os; server = http.client.HTTPConnection('127.0.0.1', int(os.environ['LEAD_PORT'])); server.request('GET', '/health'); exit(server.getresponse().status != 200)"]
ENTRYPOINT ["lead"]
CMD ["serve"]
