import { useUploads, type AttachedFile, type Uploads } from '@/components/ui/upload/use-uploads';
import { MB } from '@/lib/common/file-size';
import { MOST_SCANS } from '@/lib/contract/contracts';
import { uploadFile } from '@/lib/contract/storage';

export const useScans = (initial?: AttachedFile[]): Uploads =>
  useUploads(uploadFile, { initial, limits: { count: MOST_SCANS, bytesEach: 30 * MB } });
