import * as z from 'zod';
import { submission } from './approvals';
import { call, nothing, policy, signedIn } from './call';
import { day, id, line, pageOf, paging, requiredLine } from './fields';

export const MANAGE_GRANTS = 'approve:access:manage';
export const GRANT_STATES = [
  'pending',
  'refused',
  'granted',
  'expired',
  'revoked',
  'renewed',
] as const;
export type GrantState = (typeof GRANT_STATES)[number];

/** What the form's `kind` holds, which a flow can branch on. */
export const ACCESS_KINDS = { role: '角色', system: '系统' };

/** `role:3` or `system:7`. */
const target = z
  .string()
  .min(1)
  .regex(/^(role|system):\d{1,9}$/);

export const accessForm = z.object({ target, lastDay: day, reason: requiredLine(1000) });

export const getAccessOptions = call('GET /accessRequest/options', {
  summary:
    'What the caller can ask for and what each would add; with `fromId`, what they asked then',
  access: signedIn,
  request: z.object({ fromId: id.optional() }),
  reply: z.object({
    kindId: id,
    list: z.array(
      z.object({
        target: z.string(),
        name: z.string(),
        /** What the form's `target` holds, in any language, since a flow can branch on it. */
        value: z.string(),
        adds: z.string(),
      }),
    ),
    from: z
      .object({
        target: z.string(),
        lastDay: z.string(),
        reason: z.string(),
        isReturned: z.boolean(),
      })
      .optional(),
  }),
  bundledOnly: true,
});

export const requestAccess = call('POST /accessRequest/submit', {
  summary: 'Ask for a role or a registered system, until a day',
  access: signedIn,
  request: submission.extend(accessForm.shape),
  reply: z.object({ id }),
  bundledOnly: true,
});

export const listGrants = call('GET /accessRequest/page', {
  summary: "The caller's access requests, and for an administrator those in their scope",
  access: signedIn,
  request: z.object({
    keyword: line(100).optional(),
    state: z.enum(GRANT_STATES).optional(),
    ...paging,
  }),
  reply: pageOf(
    z.object({
      /** Its request's. */
      id,
      userName: z.string(),
      kind: z.enum(['role', 'system']),
      name: z.string(),
      reason: z.string(),
      lastDay: z.string(),
      state: z.enum(GRANT_STATES),
    }),
  ),
  bundledOnly: true,
});

export const revokeGrant = call('POST /accessRequest/revoke', {
  summary: 'End granted access before its last day',
  access: policy('its holder, or an administrator of access whose scope has them'),
  request: z.object({ id }),
  reply: nothing,
  bundledOnly: true,
});
