# Put the KEPBOT_* variables in a private file named .env beside this one, then:
#   docker compose -f deploy/compose.yaml up --build --detach
services:
  kepbot:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    image: kepbot:0.1.0
    env_file: .env
    environment:
      KEPBOT_HTTP_LISTEN: 0.0.0.0:9753
    ports:
      - 127.0.0.1:9753:9753
    volumes:
      - data:/data
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    stop_grace_period: 30s
    restart: unless-stopped

volumes:
  data:
