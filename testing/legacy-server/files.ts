import type { IncomingMessage, ServerResponse } from 'node:http';
import { Refusal, type Routes } from './wire';

export const PICTURE = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNkYPhfDwAChwGA60e6kgAAAABJRU5ErkJggg==',
  'base64',
);

/** Silence, as 8-bit WAV. */
export function sound(seconds: number): Buffer {
  const rate = 8000;
  const wav = Buffer.alloc(44 + rate * seconds, 128);
  wav.write('RIFF....WAVEfmt ', 0);
  wav.write('data', 36);
  const words = { 4: wav.length - 8, 16: 16, 20: 0x10001, 24: rate, 28: rate, 32: 0x80001 };
  for (const [at, value] of Object.entries(words)) wav.writeUInt32LE(value, Number(at));
  wav.writeUInt32LE(wav.length - 44, 40);
  return wav;
}

export type Files = ReturnType<typeof fileStore>;

/** Files are known by whole addresses: on the file host, or `guarded` by the token on the server. */
export function fileStore(bases: { open: string; guarded: string }) {
  const stored = new Map<string, { bytes: Buffer; type: string }>();
  const all: { id: number; name: string; url: string }[] = [];

  function put(name: string, type: string, bytes: Buffer, base = bases.open) {
    const id = 501 + all.length;
    const file = { id, name, url: `${base}/${id}/${name}` };
    stored.set(new URL(file.url).pathname, { bytes, type });
    all.push(file);
    return file;
  }

  async function keep(file: File | undefined, base?: string) {
    if (!file) throw new Refusal(401, '参数不对：file');
    return put(file.name, file.type, Buffer.from(await file.arrayBuffer()), base);
  }

  function serve(request: IncomingMessage, response: ServerResponse) {
    const file = stored.get(request.url!.split('?')[0]!);
    if (!file) return void response.writeHead(404).end();
    const size = file.bytes.length;
    const range = /^bytes=(\d+)-(\d*)$/.exec(request.headers.range ?? '');
    const [from, to] = [Number(range?.[1] ?? 0), Math.min(Number(range?.[2] || size), size - 1)];
    response.writeHead(range ? 206 : 200, {
      'content-type': file.type,
      'content-length': to - from + 1,
      'accept-ranges': 'bytes',
      ...(range && { 'content-range': `bytes ${from}-${to}/${size}` }),
    });
    response.end(file.bytes.subarray(from, to + 1));
  }

  const routes: Routes = {
    'POST /storage': ({ file }) => keep(file),
    'POST /file/upload': ({ file }) => keep(file),
    'POST /storage/mailFile': async ({ file }) => {
      const { id, url } = await keep(file, bases.guarded);
      return { id, url };
    },
  };

  return { bases, all, put, keep, serve, routes };
}
