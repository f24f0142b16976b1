FROM python:3.13-slim AS install
ARG EXTRAS=cluster,sftp,s3,google,alerts
COPY . /source
RUN python -m venv /opt/venv && /opt/venv/bin/pip install --no-cache-dir "/source[${EXTRAS}]"

FROM python:3.13-slim
COPY --from=install /opt/venv /opt/venv
# A new volume takes its owner from the folder that it is mounted on.
RUN useradd --uid 1000 --create-home crawler && install -d -o crawler -g crawler /sitemaps /state
ENV PATH=/opt/venv/bin:$PATH SITEMAP_CRAWLER_STATE=/state
USER 1000
WORKDIR /sitemaps
ENTRYPOINT ["sitemap-crawler"]
CMD ["--help"]
