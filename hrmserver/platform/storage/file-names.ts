import { extname } from 'node:path';

const LONGEST_NAME = 255;

/** Control characters, and the marks that reorder text to disguise an extension. */
const UNSEEN = /[\p{Cc}\p{Surrogate}\u202A-\u202E\u2066-\u2069]/gu;

/** A name that is safe to show, to put in a header or an address, and to save under. */
export function cleanFileName(name: string | undefined): string {
  const clean = (name ?? '').replace(UNSEEN, '').replace(/[/\\]/g, '_').trim();
  if (/^\.*$/.test(clean)) return 'file';
  const characters = [...clean];
  if (characters.length <= LONGEST_NAME) return clean;
  const extension = [...extname(clean)].slice(0, 20);
  return [...characters.slice(0, LONGEST_NAME - extension.length), ...extension].join('');
}
