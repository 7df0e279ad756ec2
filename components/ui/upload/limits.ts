import { MB } from '@/lib/common/file-size';
import type { uploadMessages } from './messages';

export interface UploadLimits {
  count?: number;
  bytesEach?: number;
  bytesInAll?: number;
  /** Extensions, or parts of a media type. */
  types?: string[];
}

export const DOCUMENT_LIMITS: UploadLimits = {
  count: 5,
  bytesEach: 5 * MB,
  types: ['doc', 'xls', 'ppt', 'txt', 'pdf'],
};

export const PICTURE_LIMITS: UploadLimits = { ...DOCUMENT_LIMITS, types: ['png', 'jpg', 'jpeg'] };

/** Why a file can't join those already there, if it can't. */
export function refusalOf(
  file: Pick<File, 'name' | 'type' | 'size'>,
  others: { size?: number }[],
  { count = Infinity, bytesEach = Infinity, bytesInAll = Infinity, types }: UploadLimits,
  t: (typeof uploadMessages)['zh'],
): string | undefined {
  // `doc` admits .docx too.
  const extension = /\.([^.]+)$/.exec(file.name.toLowerCase())?.[1] ?? '';
  if (
    types &&
    !types.some((type) => extension.startsWith(type) || file.type.endsWith(`/${type}`))
  ) {
    return t.wrongType(types.join('/'));
  }
  if (others.length >= count) return t.tooMany(count);
  if (file.size > bytesEach) return t.tooLarge(Math.round(bytesEach / MB));
  const total = others.reduce((sum, { size = 0 }) => sum + size, file.size);
  return total > bytesInAll ? t.tooLarge(Math.round(bytesInAll / MB)) : undefined;
}
