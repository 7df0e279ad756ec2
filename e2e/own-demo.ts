import { existsSync, renameSync } from 'node:fs';
import path from 'node:path';
import { startService, type CommandOptions } from '@/testing/service';

/** For a journey that needs a demo to itself. Filling one is slow, so a run fills one and copies it. */
export async function startOwnDemo(options?: CommandOptions) {
  const data = path.join(process.env.E2E_SCRATCH!, 'demo');
  if (!existsSync(data)) {
    const first = await startService('demo');
    first.process.kill('SIGTERM');
    await first.exitCode;
    renameSync(path.join(first.folder, 'data'), data);
    await first.stop();
  }
  return startService('demo', { ...options, data });
}
