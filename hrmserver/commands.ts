import type { Socket } from 'node:net';
import { text } from 'node:stream/consumers';
import type { ServerReport, ServerSettings } from '@/lib/common/server-process';
import { DEMO_ACCOUNTS } from './demo/people';
import { lendSnapshot, SNAPSHOT_REQUEST } from './platform/backup/lend-snapshot';
import { connectToHolder, takeFolderLock, type FolderLock } from './platform/database/folder-lock';
import { DOCTOR_REQUEST, examineRecords } from './platform/doctor/examine';
import { failed } from './platform/doctor/finding';
import { makeRescueLink, makeSetupLink } from './platform/identity/first-user';
import type { Stop } from './platform/module';
import { openServices } from './platform/open-services';
import type { Services } from './platform/services';
import { startServer } from './platform/start-server';
import { causeOf, StartupError } from './platform/startup-error';
import { modules } from './wiring';

type Report = (report: ServerReport) => void;

export async function serve(settings: ServerSettings, report: Report): Promise<Stop> {
  const lock = await takeLock(settings);
  try {
    const onProgress = (message: string): void => report({ type: 'progress', message });
    const { port, services, stop } = await startServer({ settings, modules, onProgress });
    // The job queue does not await its own bookkeeping, so a lost database would end the process.
    process.on('unhandledRejection', (err) => services.log.error({ err }, 'Unawaited work failed'));
    lock?.onConnection((socket) => void answerCommand(services, socket));
    const setupLink = await makeSetupLink(services);
    report({ type: 'ready', port, setupLink, demoAccounts: settings.demo && DEMO_ACCOUNTS });
    return () => stop().finally(() => lock?.release());
  } catch (error) {
    await lock?.release();
    throw error;
  }
}

/** Goes through the running server when that holds the embedded database. */
export async function resetPassword(
  settings: ServerSettings,
  loginName: string,
): Promise<ServerReport> {
  const holder = settings.databaseUrl ? undefined : await connectToHolder(settings.dataDir);
  if (holder) {
    const answer = await text(holder.end(loginName)).catch(() => '');
    if (!answer) throw new StartupError('The server is starting or stopping; try again shortly.');
    return JSON.parse(answer) as ServerReport;
  }
  const lock = await takeLock(settings);
  try {
    const never = new AbortController().signal;
    const { services, database } = await openServices({ settings, modules }, never);
    return await rescue(services, loginName).finally(() => database.close());
  } finally {
    await lock?.release();
  }
}

async function answerCommand(services: Services, socket: Socket): Promise<void> {
  const request = await text(socket.iterator({ destroyOnReturn: false })).catch(() => '');
  if (request === SNAPSHOT_REQUEST) return lendSnapshot(services, socket);
  if (request === DOCTOR_REQUEST)
    return void socket.end(
      JSON.stringify(
        await examineRecords(services, modules).catch((error: unknown) => [
          failed('Company', error),
        ]),
      ),
    );
  // Another start that only checks whether the folder is held sends nothing.
  socket.end(request && JSON.stringify(await rescue(services, request)));
}

async function rescue(services: Services, loginName: string): Promise<ServerReport> {
  try {
    return { type: 'reset-link', link: await makeRescueLink(services, loginName) };
  } catch (error) {
    return fatalReport(error);
  }
}

export function fatalReport(error: unknown): ServerReport {
  if (error instanceof StartupError) return { type: 'fatal', message: error.message };
  return { type: 'fatal', message: `The server could not start: ${causeOf(error)}` };
}

async function takeLock({ databaseUrl, dataDir }: ServerSettings): Promise<FolderLock | undefined> {
  return databaseUrl ? undefined : takeFolderLock(dataDir);
}
