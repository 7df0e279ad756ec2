import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import net from 'node:net';
import { afterEach, describe, expect, jest, test } from '@jest/globals';
import { needs } from '@/testing/needs';
import { eventually, freePort } from '@/testing/network';
import { createTestDatabase } from '@/testing/postgres';
import { descendantsOf, stillRunning } from '@/testing/processes';
import { runHrm, START_TIMEOUT_MS, startService, type Service } from '@/testing/service';

jest.setTimeout(START_TIMEOUT_MS);

type Env = Record<string, string>;
const cleanUps: (() => unknown)[] = [];
afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
});

async function runToEnd(args: string[], env?: Env) {
  const command = runHrm(args, { env });
  cleanUps.push(command.stop);
  return { code: await command.exitCode, output: command.output(), errors: command.errors() };
}

async function expectOneLineFailure(args: string[], env: Env, line: RegExp) {
  const { code, errors } = await runToEnd(args, env);
  expect(errors.trimEnd().split('\n')).toEqual([expect.stringMatching(line)]);
  expect(code).toBe(1);
}

async function start(env: Env = {}, program?: string[]) {
  const service = await startService('start', { env, program });
  cleanUps.push(service.stop);
  return service;
}

const health = async ({ origin }: Service) => (await fetch(`${origin}/hrm/web/api/health`)).status;

describe('hrm', () => {
  test('gives its version and its help', async () => {
    const { version } = JSON.parse(readFileSync('package.json', 'utf8'));
    expect(await runToEnd(['--version'])).toMatchObject({ code: 0, output: `${version}\n` });
    expect((await runToEnd(['start', '--help'])).output).toContain('hrm reset-password LOGIN');
  });

  test.each<[string, string[], Env, RegExp]>([
    ['an unknown command', ['serve'], {}, /no command "serve"/],
    ['a missing operand', ['reset-password'], {}, /Usage: hrm reset-password LOGIN/],
    ['a reset with no data folder', ['reset-password', 'admin'], {}, /no data folder/],
    ['a backup with no company', ['backup', 'b.tar'], {}, /no database in .*HRM_DATA_DIR/],
    ['a restore with no file', ['restore', 'b.tar'], {}, /There is no file .*b\.tar/],
    ['a bad setting', ['start'], { PORT: 'eighty' }, /PORT must be a whole number/],
    ['an unusable data folder', ['start'], { HRM_DATA_DIR: '/dev/null/data' }, /HRM_DATA_DIR/],
  ])('explains %s in one line', (_, args, env, line) => expectOneLineFailure(args, env, line));

  test('explains a taken port in one line', async () => {
    const other = net.createServer().listen(0, '127.0.0.1');
    cleanUps.push(() => other.close());
    await once(other, 'listening');
    const PORT = String((other.address() as net.AddressInfo).port);
    await expectOneLineFailure(['demo'], { PORT }, new RegExp(`Port ${PORT} is already in use`));
  });

  test('explains an unreachable database in one line, without its password', async () => {
    const DATABASE_URL = `postgres://hrm:hunter2@127.0.0.1:${await freePort()}/hrm`;
    await expectOneLineFailure(
      ['start'],
      { DATABASE_URL },
      /^(?!.*hunter2).*(database|DATABASE_URL)/,
    );
  });
});

test('the embedded database is refused to a second copy, and free again after a crash', async () => {
  const first = await start();
  const env = { HRM_DATA_DIR: `${first.folder}/data` };
  await expectOneLineFailure(['start'], env, /in use/);

  const pids = [first.process.pid!, ...descendantsOf(first.process.pid!)];
  for (const pid of pids.toReversed()) process.kill(pid, 'SIGKILL');
  await first.exitCode;
  const second = await start(env);
  expect(await health(second)).toBe(200);

  const examined = await runToEnd(['doctor'], env);
  expect(examined).toMatchObject({
    code: 0,
    output: expect.stringMatching(/Embedded, and running[^]*There is no sender[^]*Wrote, read/),
  });

  const reset = await runToEnd(['reset-password', 'admin'], env);
  expect(reset).toMatchObject({ code: 0, output: expect.stringMatching(/\/hrm\/web\/\S+token=/) });
  await expectOneLineFailure(['reset-password', 'nobody'], env, /nobody/);
});

needs('postgres')('on PostgreSQL', () => {
  async function database() {
    const { url, drop } = await createTestDatabase();
    cleanUps.push(drop);
    return { DATABASE_URL: url };
  }

  test("the printed link sets the administrator's password, and is then printed no more", async () => {
    const env = { ...(await database()), HRM_DATA_KEY: 'k'.repeat(32) };
    const service = await start(env);
    const token = new URL(/http\S+token=\S+/.exec(service.output())![0]).searchParams.get('token');
    const reply = await fetch(`${service.origin}/hrmserver/sysUser/emailResetPassword`, {
      method: 'POST',
      headers: { origin: service.origin, 'content-type': 'application/json' },
      body: JSON.stringify({ token, password: 'a password of my own' }),
    });
    expect(await reply.json()).toMatchObject({ errno: 0 });
    await service.stop();

    await expectOneLineFailure(['start'], { ...env, HRM_DATA_KEY: 'x'.repeat(32) }, /HRM_DATA_KEY/);
    expect((await start(env)).output()).not.toContain('token=');
  });

  test('a server that dies is started again', async () => {
    const service = await start(await database());
    process.kill(descendantsOf(service.process.pid!)[0]!, 'SIGKILL');
    await eventually('the restart', () => service.output().includes('running again'));
    expect(await health(service)).toBe(200);
  });

  const NPM = ['npm', `--prefix=${process.cwd()}`, 'run'];
  test.each<[NodeJS.Signals, string, string[] | undefined]>([
    ['SIGTERM', 'hrm', undefined],
    ['SIGINT', 'hrm', undefined],
    ['SIGKILL', 'hrm', undefined],
    ['SIGTERM', 'npm', NPM],
    ['SIGKILL', 'npm', NPM],
  ])('%s to %s leaves nothing running', async (signal, _, program) => {
    const service = await start(await database(), program);
    const pids = descendantsOf(service.process.pid!);
    expect(pids).not.toEqual([]);
    service.process.kill(signal);
    await eventually('every process to end', () => stillRunning(pids).length === 0);
  });
});
