# mini101 behind TLS, on one machine: see docs/hosting.md.
# The tests under tests/cluster run these same commands as processes.
name: mini101

x-service: &service
  restart: unless-stopped
  logging:
    driver: local

x-app: &app
  <<: *service
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  init: true
  env_file: .env
  environment:
    MINI101_URL: https://${MINI101_DOMAIN:?set it in deploy/.env}
    MINI101_SECRET_KEY: ${MINI101_SECRET_KEY:?set it in deploy/.env}
    MINI101_PROXIES: "1"
    DATABASE_URL: postgres://mini101:${POSTGRES_PASSWORD:?set it in deploy/.env}@postgres/mini101
    REDIS_URL: redis://redis/0

x-web: &web
  <<: *app
  command: [mini101, serve, --host, 0.0.0.0, --port, "8000"]
  ulimits:
    nofile: 65536
  depends_on:
    postgres: {condition: service_healthy}
    redis: {condition: service_healthy}
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
    interval: 10s
    timeout: 8s
    start_period: 2m

x-celery: &celery
  <<: *app
  depends_on:
    web1: {condition: service_healthy}  # which has migrated by then

services:
  proxy:
    <<: *service
    image: caddy:2
    ports: ["80:80", "443:443", "443:443/udp"]  # UDP for HTTP/3, which Caddy offers
    environment:
      MINI101_DOMAIN: ${MINI101_DOMAIN}
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    ulimits:
      nofile: 65536

  web1: *web
  web2: *web

  worker:
    <<: *celery
    command:
      [celery, -A, config.celery, worker, --loglevel=INFO, --concurrency=2, --without-gossip, --without-mingle]
    healthcheck:
      test: [CMD, celery, -A, config.celery, inspect, ping, --timeout, "5"]
      interval: 1m
      timeout: 30s

  beat:
    <<: *celery
    command: [celery, -A, config.celery, beat, --loglevel=INFO]

  postgres:
    <<: *service
    image: postgres:15
    command:
      - postgres
      # A confirmed move is on the disk.
      - --fsync=on
      - --synchronous_commit=on
      - --full_page_writes=on
      # A failed statement can hold a deal or a session's key, so its text stays out of the log.
      - --log_min_error_statement=panic
      - --log_error_verbosity=terse
    environment:
      POSTGRES_USER: mini101
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - database:/var/lib/postgresql/data
    shm_size: 256mb
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, mini101]
      interval: 5s
      start_period: 1m

  redis:
    <<: *service
    image: redis:7
    # Nothing in it needs to outlive a restart.
    command: [redis-server, --save, "", --appendonly, "no"]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

volumes:
  certificates:
  database:
