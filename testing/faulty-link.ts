import { once } from 'node:events';
import net from 'node:net';

export type FaultyLink = Awaited<ReturnType<typeof startFaultyLink>>;

/** Stands between the product and one of the test's own servers, and fails as networks do. */
export async function startFaultyLink(targetPort: number) {
  const pairs = new Set<[net.Socket, net.Socket]>();
  let connections = 0;
  let sent = '';
  let bytesLeft = Infinity;
  let isDown = false;
  let onStalled = () => {};

  const server = net.createServer((near) => {
    if (isDown) return void near.destroy();
    const far = net.connect(targetPort, '127.0.0.1');
    const pair: [net.Socket, net.Socket] = [near, far];
    pairs.add(pair);
    connections += 1;
    for (const socket of pair) {
      socket.on('error', () => undefined);
      socket.on('close', () => pairs.delete(pair) && pair.forEach((end) => end.end()));
    }
    near.on('data', (chunk) => {
      sent += chunk.toString('latin1');
      far.write(chunk);
    });
    far.on('data', (chunk) => {
      near.write(chunk.subarray(0, bytesLeft));
      bytesLeft -= chunk.length;
      if (bytesLeft > 0) return;
      silence();
      bytesLeft = Infinity;
      onStalled();
    });
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  function silence() {
    for (const socket of [...pairs].flat()) socket.removeAllListeners('data').resume();
  }
  function drop() {
    for (const socket of [...pairs].flat()) socket.destroy();
  }

  return {
    port: (server.address() as net.AddressInfo).port,
    connections: () => connections,
    /** All that the product has sent. */
    sent: () => sent,
    /** The open connections stay open and carry nothing more. New ones work. */
    silence,
    /** Silences them once the server has sent this many more bytes, and resolves then. */
    silenceAfter(bytes: number) {
      bytesLeft = bytes;
      return new Promise<void>((resolve) => (onStalled = resolve));
    },
    drop,
    /** Drops them, and each new one, until the work has ended. */
    async whileDown<T>(work: () => Promise<T>) {
      isDown = true;
      drop();
      return work().finally(() => (isDown = false));
    },
    async stop() {
      drop();
      await once(server.close(), 'close');
    },
  };
}
