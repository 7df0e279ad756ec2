import { Server, Socket, type AddressInfo } from 'node:net';
import { jest } from '@jest/globals';

/**
 * Until it is lifted, this process connects only to the database and to servers that it has
 * started since. Any other connection is refused before it is made, and its host is noted.
 */
export function fenceIn(databaseUrl: string) {
  const hosts = new Set<string>();
  const ports = new Set([Number(new URL(databaseUrl).port)]);
  const { listen } = Server.prototype;
  const { connect } = Socket.prototype;
  const spies = [
    jest.spyOn(Server.prototype, 'listen').mockImplementation(function (this: Server, ...all) {
      this.once('listening', () => {
        const { port } = this.address() as AddressInfo;
        ports.add(port);
        this.once('close', () => ports.delete(port));
      });
      return listen.apply(this, all);
    }),
    jest.spyOn(Socket.prototype, 'connect').mockImplementation(function (this: Socket, ...all) {
      const [first, second] = all.flat() as any[];
      const { host, port } = typeof first === 'object' ? first : { port: first, host: second };
      hosts.add(host);
      if (host === '127.0.0.1' && ports.has(Number(port))) return connect.apply(this, all);
      const error = Object.assign(new Error('Outside the fence'), { code: 'ECONNREFUSED' });
      process.nextTick(() => this.destroy(error));
      return this;
    }),
  ];
  return { hosts, lift: () => spies.forEach((spy) => spy.mockRestore()) };
}
