# Built from the repository's root: docker build -f deploy/Dockerfile .
FROM python:3.11-slim

ENV PYTHONUNBUFFERED=1 MINI101_DATA=/data
RUN --mount=type=bind,target=/source,readwrite \
    pip install --no-cache-dir --constraint /source/requirements.lock /source \
    && useradd --system --uid 101 --home-dir /data mini101 \
    && install --directory --owner mini101 --mode 700 /data

USER mini101
WORKDIR /data
EXPOSE 8000
CMD ["mini101", "serve", "--host", "0.0.0.0"]
