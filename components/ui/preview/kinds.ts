import { fileHref } from '@/lib/client/download';
import { PORTAL_API_PREFIX } from '@/lib/common/paths';

export interface PreviewedFile {
  name: string;
  url: string;
  size?: number;
}

/** HTML and SVG are shown as their text, since either could run a script. */
const KINDS = {
  picture: /\.(png|jpe?g|gif|webp|bmp|avif)$/i,
  pdf: /\.pdf$/i,
  text: /\.(txt|csv|tsv|md|log|json|xml|ya?ml|ics|vcf|eml|html?|svg)$/i,
};

export type PreviewKind = keyof typeof KINDS;

/** Only a stored file of this portal is ever fetched, whatever address a link gives. */
export function storedFileHref(url: string): string | undefined {
  try {
    const { origin, pathname, search } = new URL(fileHref(url) ?? '/', location.origin);
    const isStored = pathname.startsWith(`${PORTAL_API_PREFIX}/storage/`);
    return origin === location.origin && isStored ? pathname + search : undefined;
  } catch {
    return undefined;
  }
}

export function previewKindOf({ name, url }: PreviewedFile): PreviewKind | undefined {
  const kind = (Object.keys(KINDS) as PreviewKind[]).find((one) => KINDS[one].test(name));
  return kind && storedFileHref(url) ? kind : undefined;
}
