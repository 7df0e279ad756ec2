import type { AttachedFile } from '@/components/ui/upload/use-uploads';
import { fileNameOf } from '@/lib/client/download';
import { URL_SEPARATOR } from '@/lib/contract/mail';

/** The bundled server lists names and sizes; an existing one gives only the joined addresses. */
export function attachmentsOf(listed: AttachedFile[] | undefined, joined: string): AttachedFile[] {
  const urls = joined.split(URL_SEPARATOR).filter(Boolean);
  return listed ?? urls.map((url) => ({ url, name: fileNameOf(url) }));
}
