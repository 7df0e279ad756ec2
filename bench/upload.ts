import { createHash, randomBytes } from 'node:crypto';
import { descendantsOf } from '@/testing/processes';
import { startService } from '@/testing/service';
import { dataOf, send, signIn, type RequestHeaders } from './client';
import { milliseconds, type Figure } from './figure';
import { watchMemory } from './memory';

const MEGABYTES = 200;
const BOUNDARY = 'benchmark-boundary';

function upload(
  origin: string,
  session: RequestHeaders,
  chunks: Buffer[],
): Promise<{ url: string }> {
  const headers = { ...session, 'content-type': `multipart/form-data; boundary=${BOUNDARY}` };
  return send(`${origin}/hrmserver/storage`, headers, [
    `--${BOUNDARY}\r\nContent-Disposition: form-data; name="file"; filename="large.bin"\r\n\r\n`,
    ...chunks,
    `\r\n--${BOUNDARY}--\r\n`,
  ]).then(dataOf<{ url: string }>);
}

async function digest(chunks: Iterable<Buffer> | AsyncIterable<Buffer>): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of chunks) hash.update(chunk);
  return hash.digest('hex');
}

/** A file through the portal into the demo's storage, and back. */
export async function largeUpload(): Promise<Figure[]> {
  const chunks = Array.from({ length: MEGABYTES }, () => randomBytes(1024 * 1024));
  const expected = await digest(chunks);
  const demo = await startService('demo');
  try {
    const session = await signIn(demo.origin, 'staff');
    const portalPid = demo.process.pid ?? NaN;
    const portalGrowth = watchMemory(portalPid);
    const serverGrowth = watchMemory(descendantsOf(portalPid)[0] ?? NaN);

    let url = '';
    const up = await milliseconds(
      async () => ({ url } = await upload(demo.origin, session, chunks)),
    );
    const [portal, server] = [portalGrowth(), serverGrowth()];
    const down = await milliseconds(async () => {
      const received = await digest(await send(new URL(url, demo.origin).href, session));
      if (received !== expected) throw new Error('The file did not come back whole');
    });

    const name = `${MEGABYTES} MB`;
    return [
      { name: `${name} upload: time`, value: up / 1000, unit: 's' },
      { name: `${name} upload: memory added to the portal`, value: portal, unit: 'MB', target: 60 },
      { name: `${name} upload: memory added to the server`, value: server, unit: 'MB' },
      { name: `${name} download: time`, value: down / 1000, unit: 's' },
    ];
  } finally {
    await demo.stop();
  }
}
