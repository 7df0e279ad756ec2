import { extname } from 'node:path';
import { pinyin } from 'pinyin-pro';
import { cleanFileName } from '@/hrmserver/platform/storage/file-names';
import { DISK_LIMITS } from '@/lib/contract/disk-limits';

/** macOS writes accents and kana marks as characters of their own; the name is the same. */
export function cleanName(name: string): string {
  return cleanFileName(name.normalize('NFC'));
}

/** The columns for a name. Chinese sorts by its pinyin, and 2 comes before 10. */
export function named(name: string): { name: string; sortKey: string } {
  const spelt = pinyin(name, { toneType: 'none', nonZh: 'consecutive', v: true });
  return { name, sortKey: spelt.toLowerCase().replace(/\d+/g, (run) => run.padStart(12, '0')) };
}

/** The name itself, then `name (2).ext`, `name (3).ext` and so on, none longer than the limit. */
export function numbered(name: string, isFolder: boolean, number: number): string {
  if (number === 1) return name;
  const extension = isFolder || extname(name).length > 20 ? '' : extname(name);
  const stem = [...name.slice(0, name.length - extension.length)];
  const tail = ` (${number})${extension}`;
  return stem.slice(0, DISK_LIMITS.nameLength - tail.length).join('') + tail;
}

const VIEWABLE =
  /\.(png|jpe?g|gif|webp|bmp|avif|pdf|txt|csv|tsv|md|log|json|xml|ya?ml|ics|vcf|eml|html?|svg|docx|xls[xm]|mp3|wav|m4a|aac|ogg|oga|opus|flac|mp4|m4v|webm|mov)$/i;

/** A browser can show it, and so has to be given its bytes. */
export function isViewable(name: string): boolean {
  return VIEWABLE.test(name);
}
