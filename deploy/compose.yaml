# One node and its PostgreSQL. Put DATABASE_PASSWORD (letters and digits) and HRM_PUBLIC_URL in deploy/.env.
# `docker compose logs hrm` shows the link that sets the administrator's password.
services:
  database:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: hrm
      POSTGRES_PASSWORD: ${DATABASE_PASSWORD:?}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username hrm
      interval: 5s

  hrm:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    init: true
    stop_grace_period: 20s
    depends_on:
      database:
        condition: service_healthy
    environment:
      DATABASE_URL: postgres://hrm:${DATABASE_PASSWORD:?}@database/hrm
      HRM_PUBLIC_URL: ${HRM_PUBLIC_URL:?}
    ports:
      - 127.0.0.1:3000:3000
    volumes:
      - data:/data

volumes:
  database:
  data:
