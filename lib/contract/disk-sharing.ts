import * as z from 'zod';
import { anyone, call, nothing, policy } from './call';
import { crumb, diskRight, diskSpace } from './disk';
import { DISK_LIMITS } from './disk-limits';
import { id, integer, line, paging, requiredLine, time } from './fields';

const mayManage = policy('whoever may manage the item');

/** `inheritedFrom` is set for what was given on a folder above: its name, or '' if out of sight. */
const inheritedFrom = z.string().optional();

export const diskShare = z.object({
  id,
  userId: id.optional(),
  deptId: id.optional(),
  name: z.string(),
  right: diskRight,
  inheritedFrom,
});

export const diskLink = z.object({
  id,
  /** Left out of an inherited link, which opens more than this item. */
  url: z.string().optional(),
  createdBy: z.string(),
  expiresAt: time,
  downloads: z.number(),
  inheritedFrom,
});

export const getSharing = call('GET /disk/sharing', {
  summary: 'Everyone who can reach an item: by its space, by shares and by live links',
  access: mayManage,
  request: z.object({ id }),
  reply: z.object({
    spaceKind: diskSpace.shape.kind,
    shares: z.array(diskShare),
    links: z.array(diskLink),
  }),
  bundledOnly: true,
});

const grantees = z.array(id).max(DISK_LIMITS.sharesOnItem).default([]);

export const shareItem = call('POST /disk/share', {
  summary:
    'Give people, or departments with those below them, a right; or change the one they have',
  access: mayManage,
  request: z.object({ id, userIds: grantees, deptIds: grantees, right: diskRight }),
  reply: nothing,
  bundledOnly: true,
});

export const unshareItem = call('POST /disk/unshare', {
  summary: 'Take a share back',
  access: mayManage,
  request: z.object({ id, shareId: id }),
  reply: nothing,
  bundledOnly: true,
});

export const createLink = call('POST /disk/link', {
  summary: 'Make a link by which anyone can view and download an item until it expires',
  access: mayManage,
  request: z.object({ id, days: integer(1, DISK_LIMITS.linkDays) }),
  reply: z.object({ id, url: z.string() }),
  bundledOnly: true,
});

export const revokeLink = call('POST /disk/link/revoke', {
  summary: 'End a link at once',
  access: mayManage,
  request: z.object({ id, linkId: id }),
  reply: nothing,
  bundledOnly: true,
});

const token = requiredLine(100);

export const linkedItem = z.object({
  id,
  name: z.string(),
  isFolder: z.boolean(),
  size: z.number(),
});

export const openLink = call('GET /open/share/{token}', {
  summary: 'What a link shows: its file, or a page of its folder or of the folder `id` inside it',
  access: anyone,
  request: z.object({ token, id: id.optional(), ...paging }),
  reply: z.object({
    item: linkedItem,
    trail: z.array(crumb),
    list: z.array(linkedItem),
    total: z.number(),
    sharedBy: z.string(),
    expiresAt: time,
  }),
  bundledOnly: true,
});

export const downloadLinked = call('GET /open/share/{token}/{id}', {
  summary: 'A file that a link covers, with Range, or a folder as a zip',
  access: anyone,
  request: z.object({ token, id, download: line(8).optional() }),
  reply: nothing,
  format: 'file',
  bundledOnly: true,
});
