import { existsSync, renameSync } from 'node:fs';
import path from 'node:path';
import { startService, type CommandOptions } from '@/testing/service';

/** Filling a demo is slow, so each of a run's lanes fills one and starts copies of it. */
export async function startOwnDemo(options?: CommandOptions) {
  const data = path.join(process.env.E2E_SCRATCH!, `demo-${process.env.TEST_PARALLEL_INDEX}`);
  if (!existsSync(data)) {
    const first = await startService('demo');
    first.process.kill('SIGTERM');
    await first.exitCode;
    renameSync(path.join(first.folder, 'data'), data);
    await first.stop();
  }
  return startService('demo', { ...options, data });
}
