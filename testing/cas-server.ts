import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { startDaemon } from './daemon';
import { eventually, freePort, isListening } from './network';

export const CAS_PASSWORD = 'a password at CAS';

/** Debian's CAS server, which serves the portal at `origin` alone and tells it of logouts. */
export async function startCasServer(origin: string, users: string[]) {
  const folder = mkdtempSync(`${tmpdir()}/hrm-cas-`);
  const port = await freePort();
  const pattern = `^${origin.replaceAll('.', '\\.')}/hrm/web/`;
  const script = path.resolve('testing/cas-server.py');
  const daemon = startDaemon([
    '/usr/bin/python3',
    script,
    folder,
    String(port),
    pattern,
    CAS_PASSWORD,
    ...users,
  ]);
  await eventually('the CAS server to listen', () => {
    daemon.assertRunning();
    return isListening(port);
  });
  return {
    // Another name than the portal's, so that the browser treats it as another site.
    url: `http://localhost:${port}/cas`,
    async stop() {
      await daemon.stop();
      rmSync(folder, { recursive: true });
    },
  };
}
