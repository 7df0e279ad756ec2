import { pathToFileURL } from 'node:url';
import { buildPortal, buildPrograms } from './build.mjs';
import { ensureInstalled } from './install.mjs';
import { giveUp, inProject, ROOT } from './project.mjs';
import { watchServer } from './watch-server.mjs';

const STOP_SIGNALS = ['SIGINT', 'SIGTERM'];

/**
 * Runs `hrm` from source. A checkout has one more command, `dev`: the demo with hot reloading.
 * @param {string[]} args
 */
export async function launch(args) {
  // Exiting, unlike dying of the signal, releases the locks.
  const exit = () => process.exit(1);
  for (const signal of STOP_SIGNALS) process.on(signal, exit);
  await ensureInstalled().then(buildPrograms).catch(giveUp);
  /** @type {typeof import('../main')} */
  const { run } = await import(pathToFileURL(inProject('dist/cli.mjs')).href);
  const watched = args[0] === 'dev' ? await watchServer() : undefined;
  for (const signal of STOP_SIGNALS) process.off(signal, exit);

  if (watched) await run(['demo', ...args.slice(1)], { root: ROOT, watched });
  else await run(args, { root: ROOT, buildPortal: () => buildPortal().catch(giveUp) });
}
