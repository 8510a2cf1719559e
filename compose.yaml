# A server, workers, PostgreSQL and Redis. docs/scaling.md shows how to make the two passwords.
name: mlkata

x-mlkata: &mlkata
  build:
    context: .
    args:
      EXTRAS: "[cluster]"
  restart: unless-stopped
  stop_grace_period: 30s
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]

x-broker: &broker
  MLKATA_BROKER_URL: redis://:${REDIS_PASSWORD:?set it in .env}@redis:6379/0

services:
  web:
    <<: *mlkata
    environment:
      <<: *broker
      MLKATA_DATABASE_URL: postgresql://mlkata:${POSTGRES_PASSWORD:?set it in .env}@postgres/mlkata
      MLKATA_PUBLIC_URL:
      MLKATA_TRUSTED_PROXIES:
      MLKATA_RATE_LIMIT:
    ports: ["127.0.0.1:8000:8000"]
    networks: [default, database, broker]
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }

  worker:
    <<: *mlkata
    command: [worker]
    environment: *broker
    networks: [broker]
    healthcheck: { disable: true } # The server's /healthz says whether any worker is alive.
    depends_on:
      redis: { condition: service_healthy }

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: mlkata
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes: ["postgres:/var/lib/postgresql/data"]
    networks: [database]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, mlkata]
      interval: 2s
      retries: 30

  redis:
    image: redis:7
    restart: unless-stopped
    # Redis saves nothing: the database is the record, and lost jobs are sent again.
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD:?set it in .env}"]
    environment:
      REDISCLI_AUTH: ${REDIS_PASSWORD:?set it in .env}
    networks: [broker]
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 2s
      retries: 30

networks:
  database: { internal: true }
  broker: { internal: true }

volumes:
  postgres:
