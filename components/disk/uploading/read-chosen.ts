import { DISK_LIMITS } from '@/lib/contract/disk-limits';

/** A file with the folders that it came in, or without `file` an empty folder. */
export interface Chosen {
  folders: string[];
  file?: File;
}

export const MOST_AT_ONCE = DISK_LIMITS.itemsInFolder;

/** What Finder and Explorer leave in folders, and nobody means to upload. */
const LITTER = /^(\.DS_Store|Thumbs\.db|desktop\.ini)$/i;

const isWanted = ({ folders, file }: Chosen): boolean =>
  folders.length === 0 || !LITTER.test(file?.name ?? '');

export function fromPicker(files: File[]): Chosen[] {
  return files
    .map((file) => ({ file, folders: file.webkitRelativePath.split('/').slice(0, -1) }))
    .filter(isWanted);
}

/** Chromium gives a hundred at a time. */
async function readAll(folder: FileSystemDirectoryEntry): Promise<FileSystemEntry[]> {
  const reader = folder.createReader();
  const all: FileSystemEntry[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) =>
      reader.readEntries(resolve, reject),
    );
    if (batch.length === 0) return all;
    all.push(...batch);
  }
}

async function walk(entry: FileSystemEntry, folders: string[], found: Chosen[]): Promise<void> {
  if (found.length > MOST_AT_ONCE) return;
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) =>
      (entry as FileSystemFileEntry).file(resolve, reject),
    );
    if (isWanted({ folders, file })) found.push({ folders, file });
    return;
  }
  const [inside, before] = [[...folders, entry.name], found.length];
  for (const child of await readAll(entry as FileSystemDirectoryEntry))
    await walk(child, inside, found);
  if (found.length === before) found.push({ folders: inside });
}

/** Call it during the drop: the browser empties the transfer once the event is over. */
export async function fromDrop({ items }: DataTransfer): Promise<Chosen[]> {
  const dropped = [...items].map((item) => ({
    entry: item.webkitGetAsEntry(),
    file: item.getAsFile(),
  }));
  const found: Chosen[] = [];
  for (const { entry, file } of dropped) {
    if (entry?.isDirectory) await walk(entry, [], found);
    else if (file) found.push({ folders: [], file });
  }
  return found;
}
