import { fileHref } from '@/lib/client/download';
import { PORTAL_API_PREFIX } from '@/lib/common/paths';
import { usePortal } from '../portal';

export interface PreviewedFile {
  name: string;
  url: string;
  size?: number;
}

/** HTML and SVG are shown as their text, since either could run a script. */
const KINDS = {
  picture: /\.(png|jpe?g|gif|webp|bmp|avif)$/i,
  pdf: /\.pdf$/i,
  audio: /\.(mp3|m4a|aac|wav|ogg|oga|opus|flac)$/i,
  video: /\.(mp4|m4v|mov|webm)$/i,
  document: /\.docx$/i,
  workbook: /\.xls[xm]$/i,
  text: /\.(txt|csv|tsv|md|log|json|xml|ya?ml|ics|vcf|eml|html?|svg)$/i,
};

/** `service` is any other file, where a preview service is set up. */
export type PreviewKind = keyof typeof KINDS | 'service';

/** Only a stored file of this portal is ever fetched, whatever address a link gives. */
export function storedFileHref(url: string): string | undefined {
  try {
    const { origin, pathname, search } = new URL(fileHref(url) ?? '/', location.origin);
    const isStored = ['/storage/', '/open/storage/', '/open/share/'].some((path) =>
      pathname.startsWith(PORTAL_API_PREFIX + path),
    );
    return origin === location.origin && isStored ? pathname + search : undefined;
  } catch {
    return undefined;
  }
}

/** Tells how a file would be shown, if it can be. */
export function usePreviewKind(): (file: PreviewedFile) => PreviewKind | undefined {
  const other = usePortal().previewUrl ? 'service' : undefined;
  return ({ name, url }) => {
    const kind = (Object.keys(KINDS) as (keyof typeof KINDS)[]).find((one) =>
      KINDS[one].test(name),
    );
    return storedFileHref(url) ? (kind ?? other) : undefined;
  };
}
