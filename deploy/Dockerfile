# From the top of a checkout: docker build --file deploy/Dockerfile --tag hrm .
FROM node:20-bookworm-slim AS build
WORKDIR /source
COPY . .
RUN npm ci && mkdir /packed && npm pack --pack-destination /packed

FROM node:20-bookworm-slim
RUN --mount=from=build,source=/packed,target=/packed \
    npm install --global /packed/*.tgz && npm cache clean --force \
    && install -d -o node -g node -m 700 /data
USER node
WORKDIR /data
ENV HOST=0.0.0.0 HRM_DATA_DIR=/data
VOLUME /data
EXPOSE 3000
HEALTHCHECK --start-period=60s CMD ["node", "-e", "fetch('http://127.0.0.1:3000/hrm/web/api/health').then((reply) => process.exit(reply.ok ? 0 : 1))"]
CMD ["hrm", "start"]
