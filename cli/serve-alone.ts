import { setupLines } from './banner';
import { CommandError } from './command-error';
import { serverEntry, type Installation } from './installation';
import { readSettings, stopSignal } from './serve';
import { forkServer } from './server-child';
import { deploymentOf, forServer } from './settings/deployment';
import { supervise } from './supervisor';

/** `hrm server`: the bundled server without a portal, for portals on other hosts. */
export async function serveAlone(installation: Installation): Promise<void> {
  const settings = readSettings();
  const { HOST: host, PORT: port, HRM_LINK_SECRET: secret } = settings;
  if (!secret || !settings.HRM_PUBLIC_URL) {
    throw new CommandError(
      'hrm server needs HRM_LINK_SECRET and HRM_PUBLIC_URL, the same as its portals have.',
    );
  }
  const stopped = stopSignal();
  const own = { ...forServer(deploymentOf(settings, false, port)), port, link: { host, secret } };
  const server = supervise({
    fork: (onReport) =>
      forkServer(serverEntry(installation), { type: 'serve', settings: own }, onReport),
    // With PORT=0, a server that is started again must come back where its portals look for it.
    onPort: (taken) => (own.port = taken ?? own.port),
    say: console.log,
  });
  const started = server.ready.then((ready) => {
    const where = `The server is ready on ${host}, port ${ready.port}. Give its portals HRM_LINK_URL.`;
    console.log([where, ...setupLines(ready), 'Press Ctrl-C to stop.'].join('\n'));
    return stopped;
  });
  await Promise.race([stopped, started]).finally(() => server.stop());
}
