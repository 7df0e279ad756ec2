import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { unlessDone } from './exclusive.mjs';
import { inProject, ROOT } from './project.mjs';
import { runStep } from './run-step.mjs';
import { sourceHash } from './source-hash.mjs';

const SHARED_SOURCES = ['lib', 'package-lock.json', 'tsconfig.json'];

/**
 * @param {string} name
 * @param {{ sources: string[], output: string }} what
 * @param {() => Promise<void>} build
 */
function buildOnce(name, { sources, output }, build) {
  const stamp = inProject(output, 'source-hash');
  const hash = sourceHash([...SHARED_SOURCES, ...sources]);
  const isBuilt = () => existsSync(stamp) && readFileSync(stamp, 'utf8') === hash;
  return unlessDone(name, isBuilt, async () => {
    rmSync(stamp, { force: true });
    await build();
    writeFileSync(stamp, hash);
  });
}

/**
 * @param {Record<string, string>} entryPoints
 * @param {string} outdir
 * @returns {import('esbuild').BuildOptions}
 */
export function bundleOptions(entryPoints, outdir) {
  return {
    absWorkingDir: ROOT,
    entryPoints,
    outdir,
    outExtension: { '.js': '.mjs' },
    bundle: true,
    packages: 'external',
    platform: 'node',
    format: 'esm',
    target: 'node20',
    charset: 'utf8',
    logLevel: 'error',
  };
}

export const SERVER_ENTRY = { hrmserver: 'hrmserver/main.ts' };

/** The `hrm` command and the bundled server, into `dist/`. */
export function buildPrograms() {
  return buildOnce('bundling', { sources: ['cli', 'hrmserver'], output: 'dist' }, async () => {
    const { build } = await import('esbuild');
    await build(bundleOptions({ cli: 'cli/main.ts', ...SERVER_ENTRY }, 'dist'));
  });
}

/**
 * Pages, middleware and route handlers, into `.next/`. Turbopack takes under half of webpack's time
 * for the same bytes. But it reaches a package that Next leaves unbundled (pg, pino) by a link that
 * `npm pack` drops, so those belong in the server alone.
 */
export function buildPortal() {
  const sources = [
    'app',
    'components',
    'instrumentation-client.ts',
    'middleware.ts',
    'next.config.mjs',
  ];
  return buildOnce('build', { sources, output: '.next' }, async () => {
    console.log('Building the portal. This happens once for each state of the source…');
    const next = [process.execPath, inProject('node_modules/next/dist/bin/next'), 'build'];
    const env = { NODE_ENV: 'production', NEXT_TELEMETRY_DISABLED: '1' };
    if (!(await runStep(next, { env }))) throw new Error('The portal could not be built.');
  });
}

export async function buildAll() {
  await buildPrograms();
  await buildPortal();
}
