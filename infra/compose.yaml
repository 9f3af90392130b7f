# The order router with PostgreSQL, Redis and the practice destinations. See docs/deployment.md.
name: arriero

x-confined: &confined
  init: true
  read_only: true
  cap_drop: [ALL]
  security_opt: ['no-new-privileges:true']
  restart: unless-stopped

x-sandbox-image: &sandbox-image { context: .., dockerfile: infra/Dockerfile, target: sandbox }

services:
  # The sandbox listens only on loopback, so the router has to share its network. This idle container holds that
  # network and its published ports, and either of the two can then restart without cutting off the other.
  network:
    <<: *confined
    build: *sandbox-image
    entrypoint: [sleep, infinity]
    ports:
      - 127.0.0.1:8080:8080
      - 127.0.0.1:8081:8081

  router:
    <<: *confined
    build: { context: .., dockerfile: infra/Dockerfile, target: router }
    network_mode: service:network
    # The sandbox chooses its ports and passwords, and leaves them in the shared data folder.
    entrypoint: [sh, -c, 'set -a; . "$$ARRIERO_DATA/sandbox.env"; exec arriero run']
    environment:
      DATABASE_URL: postgres://arriero:${POSTGRES_PASSWORD:?set it in infra/.env, as docs/deployment.md shows}@estado:5432/arriero
      REDIS_URL: redis://redis:6379
      WEBHOOK_SECRET: ${WEBHOOK_SECRET:?set it in infra/.env, as docs/deployment.md shows}
    volumes: ['data:/data']
    depends_on:
      estado: { condition: service_healthy }
      redis: { condition: service_healthy }
      sandbox: { condition: service_healthy }
    healthcheck:
      test: [CMD, node, -e, "fetch('http://127.0.0.1:8081/readyz').then((reply) => process.exit(reply.ok ? 0 : 1))"]
      interval: 5s
      timeout: 5s
      start_period: 60s
    # The drain takes up to 25 s.
    stop_grace_period: 40s

  sandbox:
    <<: *confined
    build: *sandbox-image
    network_mode: service:network
    volumes: ['data:/data']
    healthcheck:
      test: [CMD, test, -f, /data/sandbox.env]
      interval: 2s
      start_period: 60s

  estado:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: arriero
      POSTGRES_DB: arriero
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in infra/.env, as docs/deployment.md shows}
    volumes: ['estado:/var/lib/postgresql/data']
    healthcheck:
      # Over TCP, since the server that initialises the folder answers on the socket and then stops.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, arriero]
      interval: 2s
      start_period: 60s

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --appendonly, 'yes', --maxmemory-policy, noeviction]
    volumes: ['redis:/data']
    healthcheck:
      test: [CMD, redis-cli, -e, ping]
      interval: 2s
      start_period: 60s

volumes:
  data:
  estado:
  redis:
