# `docker compose up`, then open the link that the app prints.
services:
  app:
    build: .
    restart: unless-stopped
    read_only: true
    tmpfs: /tmp
    cap_drop: [ALL]
    ports:
      - '127.0.0.1:${PORT:-3000}:3000'
    environment:
      PILOTAGE_URL: ${PILOTAGE_URL:-http://localhost:${PORT:-3000}}
      PILOTAGE_UPSTREAM: ${PILOTAGE_UPSTREAM:-}
      PILOTAGE_SMTP_URL: ${PILOTAGE_SMTP_URL:-}
      PILOTAGE_SMTP_FROM: ${PILOTAGE_SMTP_FROM:-}
      PILOTAGE_OUTBOUND_ALLOW: ${PILOTAGE_OUTBOUND_ALLOW:-}
      DATABASE_URL: postgresql://pilotage@localhost/pilotage?host=/run/postgresql
    volumes:
      - socket:/run/postgresql
    depends_on:
      postgres:
        condition: service_healthy

  # It has no network at all. Only the app can reach it, through the socket, so there is no password to keep.
  postgres:
    image: postgres:18
    restart: unless-stopped
    network_mode: none
    # After a kill, the socket's lock file stays in the volume. Postgres won't start if its pid is in use again.
    entrypoint: [sh, -c, 'rm -f /run/postgresql/.s.PGSQL.* && exec docker-entrypoint.sh postgres']
    environment:
      POSTGRES_USER: pilotage
      POSTGRES_HOST_AUTH_METHOD: trust
    volumes:
      - data:/var/lib/postgresql
      - socket:/run/postgresql
    healthcheck:
      # Over TCP, which the temporary server of a first start doesn't listen on.
      test: pg_isready --host 127.0.0.1 --username pilotage
      interval: 2s
      retries: 30

volumes:
  data:
  socket:
