import { fork } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { buildPrograms } from '@/cli/checkout/build.mjs';
import { MB } from '@/lib/common/file-size';
import { createTestDatabase } from '@/testing/postgres';
import { Client } from './client';
import { PASSWORD, testSettings } from './test-server';

/** The bundled server as a process of its own, which dies if its heap passes this size. */
export async function startCappedServer(heapMegabytes: number) {
  await buildPrograms();
  const database = await createTestDatabase();
  const dataDir = mkdtempSync(join(tmpdir(), 'hrm-test-'));
  const child = fork('dist/hrmserver.mjs', { execArgv: [`--max-old-space-size=${heapMegabytes}`] });
  const ended = once(child, 'exit');
  const settings = testSettings(dataDir, { databaseUrl: database.url });
  child.send({ type: 'serve', settings });
  const { port, setupLink } = await new Promise<any>((resolve, reject) => {
    child.on('message', (report: any) => {
      if (report.type === 'ready') resolve(report);
      if (report.type === 'fatal') reject(new Error(report.message));
    });
    void ended.then(() => reject(new Error('The server ended')));
  });

  const url = `http://127.0.0.1:${port}/hrmserver`;
  const visitor = new Client(url);
  const credentials = { loginName: 'admin', password: PASSWORD };
  const link = { token: /[\w-]+$/.exec(setupLink)![0] };
  await visitor.ok('POST /sysUser/emailResetPassword', { ...link, ...credentials });
  const { token } = await visitor.ok('POST /sysUser/login', credentials);
  return {
    url,
    admin: new Client(url, { token, id: 1 }),
    /** Buffers lie outside the heap, so the cap alone would miss them. Linux only. */
    peakMegabytes() {
      const status = readFileSync(`/proc/${child.pid}/status`, 'utf8');
      return (Number(/VmHWM:\s*(\d+)/.exec(status)![1]) * 1024) / MB;
    },
    async stop() {
      child.kill();
      await ended;
      await database.drop();
      rmSync(dataDir, { recursive: true });
    },
  };
}
