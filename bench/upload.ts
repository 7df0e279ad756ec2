import { createHash, randomBytes } from 'node:crypto';
import { wavHeader } from '@/hrmserver/features/recordings/chimes';
import { MB } from '@/lib/common/file-size';
import { descendantsOf } from '@/testing/processes';
import { startService } from '@/testing/service';
import { dataOf, send, signIn, type RequestHeaders } from './client';
import { milliseconds, type Figure } from './figure';
import { watchMemory } from './memory';

const MEGABYTES = 500;
const BOUNDARY = 'benchmark-boundary';

/** A WAV file of noise, exactly as large as a recording may be. */
function noise(): Buffer[] {
  const header = wavHeader(MEGABYTES * MB - 44);
  const rest = Array.from({ length: MEGABYTES - 1 }, () => randomBytes(MB));
  return [header, randomBytes(MB - header.length), ...rest];
}

async function upload(origin: string, session: RequestHeaders, chunks: Buffer[]): Promise<string> {
  const headers = { ...session, 'content-type': `multipart/form-data; boundary=${BOUNDARY}` };
  const response = await send(`${origin}/hrmserver/recordFiles/recordFileUpLoad`, headers, [
    `--${BOUNDARY}\r\nContent-Disposition: form-data; name="file"; filename="long.wav"\r\n\r\n`,
    ...chunks,
    `\r\n--${BOUNDARY}--\r\n`,
  ]);
  return origin + (await dataOf<{ mp3Storage: { url: string } }>(response)).mp3Storage.url;
}

async function digest(chunks: Iterable<Buffer> | AsyncIterable<Buffer>): Promise<string> {
  const hash = createHash('sha256');
  for await (const chunk of chunks) hash.update(chunk);
  return hash.digest('hex');
}

/** A recording through the portal into the demo's storage, and back. */
export async function largeUpload(): Promise<Figure[]> {
  const chunks = noise();
  const expected = await digest(chunks);
  const demo = await startService('demo');
  try {
    const session = await signIn(demo.origin, 'staff');
    const portalPid = demo.process.pid ?? NaN;
    const serverPid = descendantsOf(portalPid)[0] ?? NaN;
    const measure = async (what: string, work: () => Promise<unknown>): Promise<Figure[]> => {
      const [portal, server] = [watchMemory(portalPid), watchMemory(serverPid)];
      const took = await milliseconds(work);
      return [
        { name: `${what} a ${MEGABYTES} MB recording`, value: took / 1000, unit: 's' },
        { name: 'Memory that it adds to the portal', value: portal(), unit: 'MB', target: 60 },
        { name: 'Memory that it adds to the server', value: server(), unit: 'MB', target: 60 },
      ];
    };

    let url = '';
    const up = await measure(
      'Uploading',
      async () => (url = await upload(demo.origin, session, chunks)),
    );
    const down = await measure('Downloading', async () => {
      if ((await digest(await send(url, session))) !== expected)
        throw new Error('The file did not come back whole');
    });
    return [...up, ...down];
  } finally {
    await demo.stop();
  }
}
