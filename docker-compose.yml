# docker compose up                    the demo site on http://localhost:8080, and a crawl that keeps its sitemap
# docker compose --profile cluster up  also a Dask cluster, and one run on it
name: sitemap-crawler

x-image: &image
  build: .
  init: true
  cap_drop: [ALL]

services:
  site:
    image: nginx:stable-alpine
    ports: ["127.0.0.1:8080:8080"]
    configs:
      - {source: nginx, target: /etc/nginx/conf.d/default.conf}
    volumes:
      - ./fixtures/site:/site:ro
      - sitemaps:/sitemaps:ro
    healthcheck:
      test: [CMD, wget, -q, --spider, "http://127.0.0.1:8080/"]
      interval: 5s

  crawl:
    <<: *image
    # With the trap, the shell waits for the crawler to save its progress when the container is stopped.
    entrypoint:
      - sh
      - -c
      - trap exit TERM; while :; do sitemap-crawler "$$@"; sleep "$$SECONDS_BETWEEN_CRAWLS"; done
      - crawl
    command: [build, "http://site:8080", --base-url, "http://localhost:8080", -o, /sitemaps/sitemap.xml]
    environment:
      SECONDS_BETWEEN_CRAWLS: ${SECONDS_BETWEEN_CRAWLS:-86400}
      TINI_KILL_PROCESS_GROUP: "1"
    volumes: ["sitemaps:/sitemaps", "state:/state"]
    depends_on:
      site: {condition: service_healthy}
    restart: unless-stopped

  # Whoever can reach a scheduler can run code on its workers, so it publishes no port.
  scheduler:
    <<: *image
    profiles: [cluster]
    entrypoint: [dask, scheduler]
    command: [--host, "scheduler:8786", --no-dashboard, --dashboard-address, "127.0.0.1:0"]

  worker:
    <<: *image
    profiles: [cluster]
    entrypoint: [dask, worker]
    command: ["tcp://scheduler:8786", --nthreads, "16", --no-dashboard]
    scale: 2
    depends_on: [scheduler]

  cluster-crawl:
    <<: *image
    profiles: [cluster]
    command: [run, /config/sites.toml, --cluster, "tcp://scheduler:8786", --state, /state/cluster]
    configs:
      - {source: sites, target: /config/sites.toml}
    volumes: ["sitemaps:/sitemaps", "state:/state"]
    depends_on:
      site: {condition: service_healthy}
      worker: {condition: service_started}

configs:
  nginx:
    content: |
      server {
        listen 8080;
        root /site;
        location /sitemap { root /sitemaps; }
      }
  sites:
    content: |
      [[site]]
      source = "http://site:8080"
      base-url = "http://localhost:8080"
      output = "/sitemaps/sitemap-cluster.xml"

volumes:
  sitemaps:
  state:
