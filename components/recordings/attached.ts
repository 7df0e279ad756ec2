import type { AttachedFile } from '@/components/ui/upload/use-uploads';
import { fileNameOf } from '@/lib/client/download';
import type { Recording } from './player';

/** An existing server may give the addresses alone. */
export function attachedTo({ extraFile, attachs }: Recording): AttachedFile[] {
  const urls = extraFile.split('|').filter(Boolean);
  if (urls.length === 0) return attachs;
  return urls.map(
    (url) => attachs.find((file) => file.url === url) ?? { url, name: fileNameOf(url) },
  );
}
