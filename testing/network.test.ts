import { once } from 'node:events';
import net from 'node:net';
import { expect, test } from '@jest/globals';
import { freePort } from './network';

test('free ports differ, and are none that the system hands out by itself', async () => {
  const ports = await Promise.all(Array.from({ length: 40 }, freePort));
  expect(new Set(ports).size).toBe(40);
  expect(Math.max(...ports)).toBeLessThan(32_768);
});

test('a port in use is passed over when its turn comes again', async () => {
  const taken = await freePort();
  const server = net.createServer().listen(taken, '127.0.0.1');
  await once(server, 'listening');
  const later = [];
  for (let count = 0; count < 250; count++) later.push(await freePort());
  server.close();
  expect(later).not.toContain(taken);
});
