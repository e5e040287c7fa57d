# This setup needs the files .env and passwords.env: see docs/hosts/deployment.md.
name: gamble-chess

x-service: &service
  restart: unless-stopped
  logging:
    driver: local

# Compose would cut a value in .env at a dollar sign or a comment. It takes the values in passwords.env as they are.
x-passwords: &passwords
  - path: passwords.env
    format: raw

services:
  database:
    <<: *service
    image: postgres:15-alpine
    pull_policy: always
    env_file: *passwords
    environment:
      POSTGRES_USER: chess
      POSTGRES_DB: chess
    volumes:
      - database:/var/lib/postgresql/data
    shm_size: 256mb
    networks: [back]
    healthcheck:
      # The check uses TCP, as a temporary server answers on the Unix socket while the database is created.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=chess]
      interval: 5s
      start_period: 30s

  app:
    <<: *service
    build:
      context: .
      pull: true
    init: true
    read_only: true
    tmpfs: [/tmp]
    cap_drop: [ALL]
    stop_grace_period: 30s
    env_file: *passwords
    environment:
      # The password is in PGPASSWORD and not in the URL, so that it may hold any character.
      GAMBLE_CHESS_DATABASE_URL: postgresql://chess@database/chess
      GAMBLE_CHESS_PUBLIC_URL: https://${DOMAIN:?set it in .env}
      # The app publishes no port, so only Caddy reaches it, from one of Docker's private networks.
      GAMBLE_CHESS_TRUSTED_PROXIES: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16,fd00::/8
      GAMBLE_CHESS_WORKERS: ${WORKERS:-1}
      GAMBLE_CHESS_KEEP_GAMES_DAYS: ${KEEP_GAMES_DAYS:-}
      GAMBLE_CHESS_KEEP_BACKUPS: ${KEEP_BACKUPS:-7}
      GAMBLE_CHESS_PAGES: /pages
    volumes:
      - ./pages:/pages:ro
    networks: [front, back]
    depends_on:
      database:
        condition: service_healthy

  backup:
    <<: *service
    image: postgres:15-alpine
    init: true
    env_file: *passwords
    environment:
      PGHOST: database
      PGUSER: chess
      PGDATABASE: chess
      GAMBLE_CHESS_KEEP_BACKUPS: ${KEEP_BACKUPS:-7}
    entrypoint: [sh, -c, "while :; do sh /dump /backups; sleep 600; done"]
    volumes:
      - ./scripts/dump:/dump:ro
      - ./backups:/backups
    networks: [back]
    depends_on:
      app:
        condition: service_healthy

  caddy:
    <<: *service
    image: caddy:2-alpine
    pull_policy: always
    environment:
      DOMAIN: ${DOMAIN:?set it in .env}
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks: [front]
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:2019/config/"]
      interval: 30s
    depends_on:
      app:
        condition: service_healthy

networks:
  front:
    # Otherwise Docker relays all IPv6 visitors from one address, and they share that address's limits.
    enable_ipv6: ${IPV6:-true}
  back:
    internal: true

volumes:
  database:
  certificates:
