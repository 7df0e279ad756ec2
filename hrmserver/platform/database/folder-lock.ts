import { createHash, randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { mkdir, mkdtemp, readdir, realpath, rm, symlink } from 'node:fs/promises';
import { connect, createServer, type Server, type Socket } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { StartupError } from '../startup-error';

/**
 * The data folder's lock is a listening socket in it. The system closes that when its process
 * ends, however it ends, so a crash leaves only a file that refuses connections. Each starter
 * listens under a name of its own before it looks for others: two that race may both give way,
 * but never both win. The socket also lets a command reach the server that holds the folder.
 */
export interface FolderLock {
  onConnection(listener: (socket: Socket) => void): void;
  release(): Promise<void>;
}

/** A server whose parent was killed a moment ago is still closing its database. */
const LOCK_PATIENCE_MS = 3000;

export async function takeFolderLock(dataDir: string): Promise<FolderLock> {
  const deadline = performance.now() + LOCK_PATIENCE_MS;
  while (performance.now() < deadline) {
    const lock = await lockFolder(dataDir);
    if (lock) return lock;
    // Uneven, so that two starts which gave way to each other do not meet again.
    await delay(50 + Math.random() * 200);
  }
  throw new StartupError(
    `The data folder ${dataDir} is in use by another copy; stop that one or set HRM_DATA_DIR.`,
  );
}

/** Resolves to nothing when a live process holds the folder. */
export async function lockFolder(dataDir: string): Promise<FolderLock | undefined> {
  const server = createServer({ allowHalfOpen: true }, (socket) => {
    socket.on('error', () => undefined);
    if (server.listenerCount('connection') === 1) socket.destroy();
  });
  const name = `${randomBytes(6).toString('hex')}.sock`;
  const release = async (): Promise<void> => {
    server.close();
    await rm(join(dataDir, 'lock', name), { force: true });
  };

  const won = await (process.platform === 'win32'
    ? listenOnPipe(server, dataDir)
    : listenInFolder(server, dataDir, name));
  if (won) return { onConnection: (listener) => server.on('connection', listener), release };
  await release();
  return undefined;
}

/** Connects to whichever process holds the folder, if one does. */
export async function connectToHolder(dataDir: string): Promise<Socket | undefined> {
  if (process.platform === 'win32') return tryConnect(await pipeName(dataDir));
  return withLockFolder(dataDir, (folder) => findHolder(folder));
}

function listenInFolder(server: Server, dataDir: string, name: string): Promise<boolean> {
  return withLockFolder(dataDir, async (folder) => {
    await once(server.listen(join(folder, name)), 'listening');
    const holder = await findHolder(folder, name);
    holder?.destroy();
    return !holder;
  });
}

async function findHolder(folder: string, ownName?: string): Promise<Socket | undefined> {
  for (const name of await readdir(folder)) {
    if (name === ownName) continue;
    const socket = await tryConnect(join(folder, name));
    if (socket) return socket;
    if (ownName) await rm(join(folder, name), { force: true });
  }
  return undefined;
}

async function tryConnect(path: string): Promise<Socket | undefined> {
  const socket = connect(path);
  try {
    await once(socket, 'connect');
    return socket.on('error', () => undefined);
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    if (['ECONNREFUSED', 'ECONNRESET', 'ENOENT', 'ENOTSOCK'].includes(code ?? '')) return undefined;
    throw error;
  }
}

/** A socket's path is cut off near 100 bytes, so a deep folder is reached through a short link. */
async function withLockFolder<T>(dataDir: string, use: (folder: string) => Promise<T>): Promise<T> {
  await mkdir(join(dataDir, 'lock'), { recursive: true, mode: 0o700 });
  const folder = await realpath(join(dataDir, 'lock'));
  if (Buffer.byteLength(folder) < 80) return use(folder);
  const short = await mkdtemp(join(tmpdir(), 'hrm-'));
  try {
    await symlink(folder, join(short, 'l'));
    return await use(join(short, 'l'));
  } finally {
    await rm(short, { recursive: true });
  }
}

/** Windows has no sockets in folders, but lets only one process create a pipe of a given name. */
async function listenOnPipe(server: Server, dataDir: string): Promise<boolean> {
  try {
    await once(server.listen(await pipeName(dataDir)), 'listening');
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EADDRINUSE') return false;
    throw error;
  }
}

async function pipeName(dataDir: string): Promise<string> {
  const path = (await realpath(dataDir)).toLowerCase();
  return `\\\\.\\pipe\\hrm-${createHash('sha256').update(path).digest('hex')}`;
}
