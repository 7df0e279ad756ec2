import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';

/** Chinese takes its bytes above 127 in pairs; a Western accent stands alone among ASCII. */
function looksWestern(bytes: Buffer): boolean {
  const runs = bytes.toString('latin1', 0, 1_000_000).match(/[\x80-\xff]+/g) ?? [];
  return runs.filter((run) => run.length === 1).length > runs.length * 0.6;
}

function encodingOf(bytes: Buffer): string {
  const mark = bytes.toString('hex', 0, 3);
  if (mark.startsWith('fffe')) return 'utf-16le';
  if (mark.startsWith('feff')) return 'utf-16be';
  if (mark === 'efbbbf') return 'utf-8';
  // Without a mark, UTF-16 shows by the zero byte beside each separator and digit.
  const zeros = bytes.subarray(0, 1000).filter((byte) => byte === 0).length;
  if (zeros > 3) return 'utf-16';
  if (isUtf8(bytes)) return 'utf-8';
  // UTF-8 with a few bad bytes would otherwise be read as GBK, and every name garbled.
  const start = bytes.toString('utf8', 0, 100_000);
  const count = (pattern: RegExp): number => start.match(pattern)?.length ?? 0;
  if (count(/[\u4e00-\u9fff]/g) > 2 * count(/\uFFFD/g)) return 'utf-8';
  return looksWestern(bytes) ? 'windows-1252' : 'gb18030';
}

/** Bytes that make no character become U+FFFD, which the reader reports with its row. */
export function decodeText(bytes: Buffer): string {
  return iconv.decode(bytes, encodingOf(bytes));
}
