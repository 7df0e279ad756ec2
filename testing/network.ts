import { randomInt } from 'node:crypto';
import { once } from 'node:events';
import net from 'node:net';
import { setTimeout as pause } from 'node:timers/promises';

/** Below the ports that systems hand out by themselves, and above those that browsers refuse. */
const PORTS = { first: 11_000, blocks: 211, inBlock: 100 };
let portsTried = randomInt(PORTS.inBlock);

async function canListen(port: number): Promise<boolean> {
  const server = net.createServer().listen(port, '127.0.0.1');
  const isFree = await once(server, 'listening').then(
    () => true,
    () => false,
  );
  if (isFree) await once(server.close(), 'close');
  return isFree;
}

/**
 * A port that stays free while a program starts or restarts. One from `listen(0)` would not: the
 * system may give it to another test meanwhile. Each process goes round a block of its own.
 */
export async function freePort(): Promise<number> {
  const block = PORTS.first + (process.pid % PORTS.blocks) * PORTS.inBlock;
  for (let left = PORTS.inBlock; left > 0; left--) {
    const port = block + (portsTried++ % PORTS.inBlock);
    if (await canListen(port)) return port;
  }
  throw new Error(`None of the ${PORTS.inBlock} ports from ${block} on is free`);
}

export function isListening(port: number): Promise<boolean> {
  return new Promise((resolve) => {
    const socket = net.connect(port, '127.0.0.1');
    socket.on('error', () => resolve(false));
    socket.on('connect', () => {
      socket.destroy();
      resolve(true);
    });
  });
}

/** Asks until the answer is truthy: for what another process does in its own time. */
export async function eventually<T>(
  what: string,
  ask: () => T | Promise<T>,
  timeoutMs = 30_000,
): Promise<Exclude<T, undefined | null | false>> {
  const deadline = Date.now() + timeoutMs;
  for (;;) {
    const answer = await ask();
    if (answer) return answer as Exclude<T, undefined | null | false>;
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}`);
    await pause(50);
  }
}
