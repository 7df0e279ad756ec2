import { statfs } from 'node:fs/promises';
import { MB } from '@/lib/common/file-size';
import { StoreFailure } from './store-failure';

/** Files never take the last of a disk: the embedded database stops when it cannot write there. */
const RESERVE = 100 * MB;

const DISK_FULL = ['ENOSPC', 'EDQUOT'];

export async function requireRoom(folder: string, bytes: number): Promise<void> {
  const { bavail, bsize } = await statfs(folder);
  if (bavail * bsize - bytes < RESERVE) throw diskFull();
}

/** Gives any other error back as it is. */
export function explainDiskFailure(error: unknown): unknown {
  const code = (error as NodeJS.ErrnoException | undefined)?.code ?? '';
  return DISK_FULL.includes(code) ? diskFull() : error;
}

function diskFull(): StoreFailure {
  return new StoreFailure('full', 'The disk of the data folder is full.');
}
