import * as z from 'zod';
import { call, signedIn } from './call';
import { requiredLine, time } from './fields';

export const searchHit = z.object({
  title: z.string(),
  detail: z.string(),
  /** An address inside the console that this person may open. */
  link: z.string().optional(),
  /** For a hit without a page of its own: what there is to copy, such as a mail address. */
  copy: z.string().optional(),
  time: time.optional(),
});

export const search = call('GET /search', {
  summary: 'The best few matches from each source, among what this person may see',
  access: signedIn,
  request: z.object({ keyword: requiredLine(100) }),
  reply: z.object({
    /** Sources without a match are left out. `icon` is a menu icon's name. */
    list: z.array(
      z.object({ key: z.string(), label: z.string(), icon: z.string(), hits: z.array(searchHit) }),
    ),
  }),
  bundledOnly: true,
});
