import { placeFields } from '@/lib/contract/place-fields';
import { PORTAL_API_PREFIX } from '@/lib/common/paths';
import type { Call, Read, RequestOf } from '@/lib/contract/call';
import {
  getItem,
  listBin,
  listFolder,
  listSharedWithMe,
  listSpaces,
  listVersions,
  searchDisk,
  type crumb,
  type DiskAction,
  type diskItem,
  type diskSpace,
} from '@/lib/contract/disk';
import { DISK_LIMITS } from '@/lib/contract/disk-limits';

export type Item = Read<typeof diskItem>;
export type Space = Read<typeof diskSpace>;
export type Crumb = Read<typeof crumb>;

/** So that a whole page can be selected and acted on. */
export const PAGE_SIZE = DISK_LIMITS.selected;

/** The calls whose replies a change to the disk may outdate. */
export const DISK_READS = [
  listSpaces,
  listFolder,
  listSharedWithMe,
  searchDisk,
  listBin,
  getItem,
  listVersions,
];

export function allMay(items: Item[], action: DiskAction): boolean {
  return items.length > 0 && items.every(({ actions }) => actions.includes(action));
}

export function hrefOf<C extends Call>(call: C, request: RequestOf<C>): string {
  return PORTAL_API_PREFIX + placeFields(call, request).path;
}

/** The browser fetches it itself, straight to disk, however large it is. */
export function save(href: string): void {
  Object.assign(document.createElement('a'), { href, download: '' }).click();
}
