import * as z from 'zod';
import { call, nothing, signedIn } from './call';
import { id, time } from './fields';

const ownSession = z.object({
  id,
  address: z.string(),
  userAgent: z.string(),
  createDate: time,
  lastSeenTime: time,
  bySignOn: z.boolean(),
  isCurrent: z.boolean(),
});

export const listOwnSessions = call('GET /sysUser/sessions', {
  summary: 'Where this person is signed in',
  access: signedIn,
  bundledOnly: true,
  reply: z.object({ list: z.array(ownSession) }),
});

export const endOwnSessions = call('POST /sysUser/sessions/end', {
  summary: "End one of this person's other sessions, or without an id all of them",
  access: signedIn,
  bundledOnly: true,
  request: z.object({ id: id.optional() }),
  reply: nothing,
});

export const setAvatar = call('POST /sysUser/avatar', {
  summary: "Set this person's picture, which every colleague can see",
  access: signedIn,
  bundledOnly: true,
  upload: 'picture',
  reply: z.object({ avatarUrl: z.string() }),
});

export const removeAvatar = call('DELETE /sysUser/avatar', {
  summary: "Remove this person's picture",
  access: signedIn,
  bundledOnly: true,
  reply: nothing,
});
