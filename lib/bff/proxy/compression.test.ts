import { Readable } from 'node:stream';
import { expect, test } from '@jest/globals';
import { Refusal } from '../replies';
import { gzipOf } from './compression';

function brokenOff(length: number) {
  const body = Readable.from(
    (function* () {
      yield Buffer.from('x'.repeat(5000));
      throw new Error('aborted');
    })(),
  );
  return gzipOf({ status: 200, headers: { 'content-length': `${length}` }, body }, body);
}

test('a usual reply that the server breaks off is refused before any of it is sent', async () => {
  await expect(brokenOff(90_000)).rejects.toBeInstanceOf(Refusal);
});

test('a long one fails in its stream, and so never looks whole', async () => {
  await expect(((await brokenOff(900_000)) as Readable).toArray()).rejects.toThrow('aborted');
});
