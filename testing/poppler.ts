import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

function inFolder<Result>(work: (folder: string) => Result): Result {
  const folder = mkdtempSync(join(tmpdir(), 'hrm-pdf-'));
  try {
    return work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const run = (program: string, args: string[], input: Uint8Array) =>
  execFileSync(program, args, { input, maxBuffer: 1 << 28, stdio: 'pipe' });

export const textOf = (pdf: Uint8Array) => String(run('pdftotext', ['-', '-'], pdf));

export const signaturesOf = (pdf: Uint8Array) =>
  inFolder((folder) => {
    writeFileSync(join(folder, 'file.pdf'), pdf);
    return String(spawnSync('pdfsig', ['-nocert', join(folder, 'file.pdf')]).stdout);
  });

/**
 * The box of the red or the blue on a page as Poppler shows it, in millimetres from its top left,
 * with the page's own size. Nothing, if there is none.
 */
export function inkOn(pdf: Uint8Array, page: number, colour: 'red' | 'blue' = 'red') {
  const pixelsAMm = 4;
  const range = ['-f', String(page), '-l', String(page)];
  const ppm = run('pdftoppm', ['-cropbox', '-r', String(25.4 * pixelsAMm), ...range, '-'], pdf);
  const [header, across, down] = /^P6\s(\d+) (\d+)\s255\s/.exec(ppm.toString('latin1', 0, 40))!;
  const [pixels, width] = [ppm.subarray(header.length), Number(across)];
  let [left, top, right, bottom] = [Infinity, Infinity, -1, -1];
  for (let at = 0; at < pixels.length; at += 3) {
    if (pixels[at + (colour === 'red' ? 0 : 2)]! - pixels[at + 1]! < 90) continue;
    const [x, y] = [(at / 3) % width, Math.floor(at / 3 / width)];
    [left, top, right, bottom] = [
      Math.min(left, x),
      Math.min(top, y),
      Math.max(right, x + 1),
      Math.max(bottom, y + 1),
    ];
  }
  if (right < 0) return undefined;
  const box = { left, top, right, bottom, pageWidth: width, pageHeight: Number(down) };
  return Object.fromEntries(
    Object.entries(box).map(([name, value]) => [name, value / pixelsAMm]),
  ) as typeof box;
}

/** A self-signed PKCS #12 file, as OpenSSL writes it, valid from now. */
export function certificateFor(
  name: string,
  password: string,
  { days = 3650, key = 'rsa:2048' } = {},
) {
  return inFolder((cwd) => {
    const openssl = (...args: string[]) => execFileSync('openssl', args, { cwd, stdio: 'ignore' });
    const subject = ['-utf8', '-subj', `/O=${name}/CN=${name}`];
    openssl(
      'req',
      '-x509',
      '-newkey',
      key,
      '-nodes',
      '-days',
      String(days),
      ...subject,
      '-keyout',
      'key',
      '-out',
      'cert',
    );
    openssl(
      'pkcs12',
      '-export',
      '-inkey',
      'key',
      '-in',
      'cert',
      '-passout',
      `pass:${password}`,
      '-out',
      'p12',
    );
    return readFileSync(join(cwd, 'p12'));
  });
}
