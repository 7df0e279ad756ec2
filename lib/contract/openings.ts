import * as z from 'zod';
import { call, nothing, permission } from './call';
import { id, integer, line, onOff, pageOf, paging, requiredLine, version } from './fields';
import { RECRUIT } from './interview-words';
import { jobTerms } from './job-terms';

const recruiting = { access: permission(RECRUIT), bundledOnly: true } as const;
const chosen = id.nullable().default(null);

/** What an offer for it starts from. */
export const openingTerms = jobTerms
  .pick({ employmentType: true, workplace: true })
  .extend({ entityId: chosen, deptId: chosen, postId: chosen, rankId: chosen, managerId: chosen });

export const openingForm = openingTerms.extend({
  title: requiredLine(100),
  headcount: integer(1, 999).default(1),
  description: line(5000).default(''),
  status: onOff.default('0'),
});

export const openingRow = openingForm.extend({
  id,
  version,
  deptName: z.string(),
  managerName: z.string(),
  /** How many candidates are in the running, and how many have accepted or joined. */
  active: z.number(),
  filled: z.number(),
});

export const listOpenings = call('GET /job/opening/page', {
  ...recruiting,
  summary: 'A page of the openings, open ones first',
  request: z.object({ ...paging, keyword: line(100).optional(), status: onOff.optional() }),
  reply: pageOf(openingRow),
});

export const listOpeningOptions = call('GET /job/opening/options', {
  ...recruiting,
  summary: 'The newest 1,000 openings, open ones first, for a picker',
  reply: z.object({ list: z.array(z.object({ id, title: z.string(), isOpen: z.boolean() })) }),
});

export const createOpening = call('POST /job/opening/create', {
  ...recruiting,
  summary: 'Add an opening',
  request: openingForm,
  reply: z.object({ id }),
});

export const updateOpening = call('PUT /job/opening/update', {
  ...recruiting,
  summary: 'Change, close or reopen an opening',
  request: openingForm.extend({ id, version }),
  reply: nothing,
});

export const deleteOpening = call('DELETE /job/opening/delete', {
  ...recruiting,
  summary: 'Delete an opening that has no candidates',
  request: z.object({ id }),
  reply: nothing,
});
