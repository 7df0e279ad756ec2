import { API_PREFIX, BASE_PATH } from '@/lib/common/paths';

export interface CallPath {
  /** What is sent upstream, below the server's prefix. */
  path: string;
  /** With its question mark, or empty. */
  query: string;
  /** The path as the most forgiving server would read it: decoded, in lower case, undecorated. */
  meaning: string;
}

const PREFIX = new RegExp(`^(?:${BASE_PATH})?${API_PREFIX}(?=[/?]|$)`);
const MAX_ENCODINGS = 3;

/** What follows either of the two prefixes, or nothing if the address is not a call's. */
export function callTarget(url: string): string | undefined {
  return PREFIX.test(url) ? url.replace(PREFIX, '') : undefined;
}

/** Each gateway on the way may decode once more. Only ASCII can change what a path means. */
function decodeFully(segment: string): string | undefined {
  let text = segment;
  for (let round = 0; round <= MAX_ENCODINGS; round++) {
    const next = text.replace(/%([0-7][0-9a-f])/gi, (_, hex: string) =>
      String.fromCharCode(parseInt(hex, 16)),
    );
    if (next === text) return text;
    text = next;
  }
  return undefined;
}

/** Nothing if some server could take the segment for a step upward, or for two segments. */
function segmentMeaning(segment: string): string | undefined {
  const decoded = decodeFully(segment);
  if (decoded === undefined || /[/\\\p{Cc}]/u.test(decoded)) return undefined;
  // Java servers ignore `;name=value` in a segment, and some trim it too.
  const bare = decoded.replace(/[;?#].*/, '').trim();
  return /^\.[. ]*$/.test(bare) ? undefined : bare.toLowerCase();
}

/** Reads a call's target; nothing if it could lead outside the server's prefix. */
export function parseCallPath(target: string): CallPath | undefined {
  if (/[^\x21-\x7e]|#/.test(target)) return undefined;
  const [written = ''] = target.split('?', 1);
  // The slash at the end stays: `/emailInfo/` and `/emailInfo` are different calls to some servers.
  const path = `/${written}`.replace(/\/+/g, '/');
  const meanings = path.split('/').map(segmentMeaning);
  if (meanings.includes(undefined)) return undefined;
  const meaning = `/${meanings.filter(Boolean).join('/')}`;
  return { path, query: target.slice(written.length), meaning };
}
