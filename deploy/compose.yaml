# One machine with its own certificate. In the deploy folder of an unpacked Linux archive:
#
#   echo SPADES_DOMAIN=spades.example.org > .env
#   docker compose up --detach --build

# A fixed name, so that the next version's folder finds the same volume.
name: spades

services:
  spades:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    command: serve --no-open --domain ${SPADES_DOMAIN:?put SPADES_DOMAIN=NAME in .env} ${SPADES_OPTIONS:-}
    restart: unless-stopped
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - data:/var/lib/spades
    read_only: true
    # SQLite's temporary files.
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    # Lets a user with no capabilities listen on 80 and 443, inside the container only.
    sysctls:
      net.ipv4.ip_unprivileged_port_start: 0
    # Docker's default keeps logs without limit.
    logging:
      driver: local

volumes:
  data:
