import * as z from 'zod';
import { call, nothing, policy, signedIn } from './call';
import { DISK_LIMITS } from './disk-limits';
import { id, integer, line, paging, requiredLine, rule, sortOrder, time } from './fields';

export const MANAGE_COMPANY_DISK = 'disk:company:manage';

/** Each includes those before it. */
export const DISK_RIGHTS = ['view', 'download', 'edit', 'manage'] as const;
export const diskRight = z.enum(DISK_RIGHTS);
export type DiskRight = z.output<typeof diskRight>;

const diskAction = z.enum([
  'download',
  'add',
  'rename',
  'versions',
  'move',
  'delete',
  'share',
  'restore',
  'purge',
]);
export type DiskAction = z.output<typeof diskAction>;

export const itemName = requiredLine(DISK_LIMITS.nameLength).refine(
  (name) => !/[/\\]|^\.+$/.test(name),
  rule({
    zh: '名称不能包含 / 或 \\，也不能只有点',
    en: 'A name cannot hold / or \\, or be only dots',
  }),
);

export const crumb = z.object({ id, name: z.string() });

export const diskItem = z.object({
  id,
  name: z.string(),
  isFolder: z.boolean(),
  size: z.number(),
  version: z.number(),
  /** Where the reader may fetch a file. Without the right to download, it serves previews only. */
  url: z.string().optional(),
  /** The last change, or in the bin the deletion. */
  changedBy: z.string(),
  changedAt: time,
  /** The folder that holds it, if the reader may open that. */
  place: crumb.optional(),
  isShared: z.boolean(),
  right: diskRight,
  actions: z.array(diskAction),
});

export const diskSpace = z.object({
  /** Its top folder. */
  id,
  name: z.string(),
  kind: z.enum(['personal', 'department', 'company']),
  /** Its owner has left without a successor, or its department is gone. */
  isOwnerless: z.boolean(),
  right: diskRight,
  usedBytes: z.number(),
  quotaBytes: z.number(),
});

const itemPage = z.object({ list: z.array(diskItem), total: z.number() });
const listing = z.object({
  ...paging,
  sort: z.enum(['name', 'time', 'size']).default('name'),
  order: sortOrder.default('asc'),
});
export type Listing = z.output<typeof listing>;

const ids = z.array(id).min(1).max(DISK_LIMITS.selected);
const byteCount = integer(0, Number.MAX_SAFE_INTEGER);
const needs = (right: DiskRight, where = 'it'): ReturnType<typeof policy> =>
  policy(`whoever may ${right} ${where}`);

export const listSpaces = call('GET /disk/spaces', {
  summary: "The caller's spaces, with what each holds and may hold",
  access: signedIn,
  reply: z.object({ list: z.array(diskSpace) }),
  bundledOnly: true,
});

export const listFolder = call('GET /disk/folder', {
  summary: "A page of a folder, folders first. Without `id`, the top of the caller's own space",
  access: needs('view'),
  request: listing.extend({ id: id.optional(), only: z.literal('folders').optional() }),
  reply: itemPage.extend({
    folder: diskItem,
    /** From the highest folder that the caller may open, down to this one. */
    trail: z.array(crumb),
  }),
  bundledOnly: true,
});

export const listSharedWithMe = call('GET /disk/shared', {
  summary: 'What others have shared with the caller or their department',
  access: signedIn,
  request: listing,
  reply: itemPage,
  bundledOnly: true,
});

export const searchDisk = call('GET /disk/search', {
  summary: 'Items whose names hold every word, among those that the caller may view',
  access: signedIn,
  request: listing.extend({ keyword: requiredLine(100) }),
  reply: itemPage,
  bundledOnly: true,
});

export const listBin = call('GET /disk/bin', {
  summary: 'What was deleted from folders that the caller may edit',
  access: signedIn,
  request: listing,
  reply: itemPage,
  bundledOnly: true,
});

export const getItem = call('GET /disk/item', {
  summary: 'One file or folder',
  access: needs('view'),
  request: z.object({ id }),
  reply: diskItem,
  bundledOnly: true,
});

export const viewItem = call('GET /storage/disk/{id}', {
  summary: 'The bytes of a file for its preview, with Range. Other kinds of file are refused',
  access: needs('view'),
  request: z.object({ id }),
  reply: nothing,
  format: 'file',
  bundledOnly: true,
});

export const checkZip = call('GET /disk/checkZip', {
  summary: 'Refuses what the zip would refuse, before a browser is sent to fetch it',
  access: needs('download', 'each'),
  request: z.object({ ids }),
  reply: nothing,
  bundledOnly: true,
});

export const downloadZip = call('GET /disk/zip', {
  summary: 'Files and folders as one zip',
  access: needs('download', 'each'),
  request: z.object({ ids }),
  reply: nothing,
  format: 'file',
  bundledOnly: true,
});

export const createFolder = call('POST /disk/folder', {
  summary: 'Add a folder',
  access: needs('edit', 'its parent'),
  request: z.object({ folderId: id, name: itemName }),
  reply: crumb,
  bundledOnly: true,
});

/** Folders under `folderId`, joined by `/`. Those that are missing are made. */
const folderPath = line(DISK_LIMITS.depth * (DISK_LIMITS.nameLength + 1));

export const createPath = call('POST /disk/path', {
  summary: 'Make whichever folders of a path are missing',
  access: needs('edit', 'the folder'),
  request: z.object({ folderId: id, path: folderPath }),
  reply: crumb,
  bundledOnly: true,
});

export const checkUpload = call('POST /disk/checkUpload', {
  summary: 'Refuses an upload that cannot fit before it is sent, and says which names are taken',
  access: needs('edit', 'the folder'),
  request: z.object({
    folderId: id,
    names: z.array(z.string().max(1000)).max(DISK_LIMITS.itemsInFolder),
    totalBytes: byteCount,
    largestBytes: byteCount,
  }),
  reply: z.object({ taken: z.array(z.string()) }),
  maxBodyBytes: 8 * 1024 * 1024,
  bundledOnly: true,
});

const whenTaken = z.enum(['version', 'copy']);
export type WhenTaken = z.output<typeof whenTaken>;

export const uploadToDisk = call('POST /disk/upload', {
  summary: 'Store a file. If its name is taken, it becomes a new version or a renamed copy',
  access: needs('edit', 'the folder'),
  upload: 'diskFile',
  request: z.object({
    folderId: id,
    path: folderPath.default(''),
    /** In place of the part's file name, in which browsers escape quotation marks. */
    name: line(1000).optional(),
    whenTaken: whenTaken.default('copy'),
  }),
  reply: crumb.extend({ version: z.number() }),
  bundledOnly: true,
});

export const renameItem = call('POST /disk/rename', {
  summary: 'Rename a file or folder',
  access: needs('edit'),
  request: z.object({ id, name: itemName }),
  reply: nothing,
  bundledOnly: true,
});

export const moveItems = call('POST /disk/move', {
  summary: 'Move all of these or none. One whose name is taken there gets a number',
  access: policy('whoever may edit both folders; to another space, whoever may manage the first'),
  request: z.object({ ids, folderId: id }),
  reply: z.object({ renamed: z.array(z.string()) }),
  bundledOnly: true,
});

export const deleteItems = call('POST /disk/delete', {
  summary: 'Put items in the bin',
  access: needs('edit', 'their folders'),
  request: z.object({ ids }),
  reply: nothing,
  bundledOnly: true,
});

export const restoreItems = call('POST /disk/restore', {
  summary: 'Bring items back from the bin, to the nearest of their folders that is still there',
  access: needs('edit', 'that folder'),
  request: z.object({ ids }),
  reply: z.object({ list: z.array(z.object({ name: z.string(), place: crumb })) }),
  bundledOnly: true,
});

export const purgeItems = call('POST /disk/purge', {
  summary: 'Destroy items that are in the bin',
  access: needs('manage', 'their folders'),
  request: z.object({ ids }),
  reply: nothing,
  bundledOnly: true,
});

export const listVersions = call('GET /disk/versions', {
  summary: "A file's versions, newest first",
  access: needs('edit'),
  request: z.object({ id }),
  reply: z.object({
    list: z.array(
      z.object({
        version: z.number(),
        size: z.number(),
        url: z.string(),
        createdBy: z.string(),
        createdAt: time,
      }),
    ),
  }),
  bundledOnly: true,
});

export const uploadVersion = call('POST /disk/versions', {
  summary: 'Store a new version of a file, which keeps its name',
  access: needs('edit'),
  upload: 'diskFile',
  request: z.object({ id }),
  reply: nothing,
  bundledOnly: true,
});

export const restoreVersion = call('POST /disk/versions/restore', {
  summary: 'Copy an earlier version as the newest',
  access: needs('edit'),
  request: z.object({ id, version: id }),
  reply: nothing,
  bundledOnly: true,
});

export const deleteVersion = call('POST /disk/versions/delete', {
  summary: 'Destroy an earlier version',
  access: needs('manage'),
  request: z.object({ id, version: id }),
  reply: nothing,
  bundledOnly: true,
});
