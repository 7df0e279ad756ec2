import type { Writable } from 'node:stream';

/** What is written to the stream from now until the end of this tick leaves in one packet. */
export function writeTogether(stream: Writable): void {
  if (stream.writableCorked) return;
  stream.cork();
  process.nextTick(() => stream.uncork());
}
