/** @type {import('next').NextConfig} */
export default {
  basePath: '/hrm/web',
  // The app's own address is written `/hrm/web/`, which Next would redirect.
  skipTrailingSlashRedirect: true,
  poweredByHeader: false,
  devIndicators: false,
  agentRules: false,
  // Addresses hold reset links and sign-on codes.
  logging: { incomingRequests: false },
  images: { unoptimized: true },
  // `npm test` checks the types, so a first start need not wait for that.
  typescript: { ignoreBuildErrors: true },
  turbopack: {
    // Not a folder above that happens to have a lockfile too.
    root: import.meta.dirname,
    rules: {
      '**/@mui/x-data-grid/material/index.mjs': { loaders: ['./lib/client/lazy-grid-parts.cjs'] },
      '**/zod/v4/core/{to-json-schema,json-schema-processors}.js': {
        condition: 'browser',
        loaders: ['./lib/client/no-json-schema.cjs'],
      },
      '**/lib/contract/*.ts': { condition: 'browser', loaders: ['./lib/client/no-summaries.cjs'] },
      '*.{bcmap,pfb,ttf,wasm}': { condition: { query: '?url' }, type: 'asset' },
    },
  },
  // Hot reloading is otherwise refused under any name but localhost.
  allowedDevOrigins: ['127.0.0.1'],
  experimental: {
    // Next would otherwise ask the internet about upgrades, and open a tool server in development.
    agentUpgrade: false,
    mcpServer: false,
    // Fewer and larger scripts compress better, and HTTP/1.1 fetches only six at a time.
    turbopackChunking: { minChunkSize: 200_000, maxMergeChunkSize: 400_000, maxChunkSize: 0 },
  },
};
