import { bundleOptions, SERVER_ENTRY } from './build.mjs';
import { inProject } from './project.mjs';

// Apart from the built server, whose stamp would otherwise vouch for a different file.
const OUTPUT = 'dist/dev';

/**
 * Bundles the server now, and again whenever its source changes.
 * @returns {Promise<import('../installation').WatchedServer>}
 */
export async function watchServer() {
  const { context } = await import('esbuild');
  /** @type {(() => void) | undefined} */
  let listener;

  await new Promise((resolve, reject) => {
    /** @type {import('esbuild').Plugin} */
    const announce = {
      name: 'announce',
      setup(build) {
        build.onEnd(({ errors }) => {
          if (errors.length) return;
          resolve(undefined);
          listener?.();
        });
      },
    };
    context({ ...bundleOptions(SERVER_ENTRY, OUTPUT), sourcemap: true, plugins: [announce] })
      .then((bundler) => bundler.watch())
      .catch(reject);
  });

  return { entry: inProject(OUTPUT, 'hrmserver.mjs'), onChange: (next) => void (listener = next) };
}
