# One node and its database. docs/operations.md lists what to put into .env beside this file; nothing has a default secret.
name: sentin8-cron

x-image: &image
  image: sentin8-cron
  build: {context: ../.., dockerfile: server-config/container/Containerfile}

x-database: &database
  CRON_DB_URL: jdbc:postgresql://postgres/cron
  CRON_DB_USER: cron_service
  CRON_DB_PASSWORD: ${CRON_DB_PASSWORD:?set it in .env}

services:
  postgres:
    image: docker.io/library/postgres:18
    environment:
      POSTGRES_DB: cron
      POSTGRES_PASSWORD: ${CRON_DB_ADMIN_PASSWORD:?set it in .env}
    volumes: [data:/var/lib/postgresql]
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --dbname=cron, --username=postgres]
      interval: 2s
      retries: 60
    restart: unless-stopped

  init-db:
    <<: *image
    command: [init-db]
    environment:
      <<: *database
      CRON_DB_ADMIN_USER: postgres
      CRON_DB_ADMIN_PASSWORD: ${CRON_DB_ADMIN_PASSWORD}
    depends_on:
      postgres: {condition: service_healthy}

  node:
    <<: *image
    env_file: [.env]
    environment:
      <<: *database
      CRON_DB_ADMIN_PASSWORD: ""
    ports: ["127.0.0.1:8080:8080"]
    # Longer than CRON_SHUTDOWN_MS, so that calls under way can end.
    stop_grace_period: 1m
    depends_on:
      init-db: {condition: service_completed_successfully}
    restart: unless-stopped

volumes:
  data:
