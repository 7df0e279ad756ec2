import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { eq, inArray } from 'drizzle-orm';
import { MB } from '@/lib/common/file-size';
import type { ServerSettings } from '@/lib/common/server-process';
import { createTestDatabase } from '@/testing/postgres';
import { roles, userRoles } from '../platform/access/tables';
import { hashPassword } from '../platform/identity/passwords';
import { users } from '../platform/identity/tables';
import { startServer } from '../platform/start-server';
import { modules } from '../wiring';
import { Client } from './client';

export const PASSWORD = 'a long test password';
export const START_TIME = '2026-03-02T01:00:00Z';

export function testSettings(dataDir: string, overrides: Partial<ServerSettings> = {}) {
  return {
    port: 0,
    publicUrl: 'http://portal.test',
    dataDir,
    dataKey: 'a data key for tests only, and long enough',
    timeZone: 'Asia/Shanghai',
    sessionIdleMinutes: 120,
    uploadLimits: {
      file: 4 * MB,
      picture: MB,
      mailAttachments: 3 * MB,
      mailImport: 8 * MB,
      recording: 4 * MB,
      diskFile: 4 * MB,
    },
    mailPollSeconds: 30,
    logLevel: 'error',
    ...overrides,
  } satisfies ServerSettings;
}

export type TestServer = Awaited<ReturnType<typeof startTestServer>>;

/** The whole server on a new PostgreSQL database, with a clock that moves only when told to. */
export async function startTestServer(overrides: Partial<ServerSettings> = {}) {
  const database = await createTestDatabase();
  const dataDir = await mkdtemp(join(tmpdir(), 'hrm-test-'));
  const settings = testSettings(dataDir, { databaseUrl: database.url, ...overrides });
  let now = new Date(START_TIME);
  const startNode = (port = 0) =>
    startServer({ settings: { ...settings, port }, modules, now: () => now, withJobs: false });
  let running = await startNode();

  const passwordHash = await hashPassword(PASSWORD);
  await running.services.db.update(users).set({ passwordHash }).where(eq(users.id, 1));
  const url = `http://127.0.0.1:${running.port}/hrmserver`;

  const server = {
    url,
    settings,
    /** Another node on the same database and files. The caller stops it. */
    startNode,
    get services() {
      return running.services;
    },
    get db() {
      return running.services.db;
    },
    visitor: (address?: string) => new Client(url, { address }),
    advance(milliseconds: number) {
      now = new Date(now.getTime() + milliseconds);
    },
    async signIn(loginName: string, password = PASSWORD) {
      const { token } = await server.visitor().ok('POST /sysUser/login', { loginName, password });
      const { id } = await new Client(url, { token }).ok('GET /sysUser');
      return new Client(url, { token, id });
    },
    /** Adds an account with these roles, and signs in as it. */
    async addUser(
      loginName: string,
      roleKeys = ['staff'],
      more: { deptId?: number; managerId?: number } = {},
    ) {
      const email = `${loginName}@corp.test`;
      const values = { loginName, name: loginName, email, passwordHash, createdAt: now, ...more };
      const [user] = await server.db.insert(users).values(values).returning();
      for (const role of await server.db.select().from(roles).where(inArray(roles.key, roleKeys))) {
        await server.db.insert(userRoles).values({ userId: user!.id, roleId: role.id });
      }
      return server.signIn(loginName);
    },
    async restart(whileStopped?: () => Promise<unknown>) {
      await running.stop();
      await whileStopped?.();
      running = await startNode(running.port);
    },
    async stop() {
      await running.stop();
      await database.drop();
      await rm(dataDir, { recursive: true });
    },
  };
  return server;
}
