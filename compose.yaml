# Two replicas that share their sessions, on ports 8080 and 8081.
x-replica: &replica
  build: .
  environment:
    MINIMAXD_REDIS_URL: redis://redis:6379
    MINIMAXD_WORKERS: 2
  depends_on: [redis]
  read_only: true
  restart: unless-stopped
  mem_limit: 1g

services:
  one:
    <<: *replica
    ports: ["127.0.0.1:8080:8080"]
  two:
    <<: *replica
    ports: ["127.0.0.1:8081:8080"]
  redis:
    image: redis:7-alpine
    command: redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    restart: unless-stopped
    volumes: ["sessions:/data"]

volumes:
  sessions:
