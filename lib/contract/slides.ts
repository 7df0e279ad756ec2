import * as z from 'zod';
import { call, nothing, permission, signedIn } from './call';
import {
  id,
  line,
  onOff,
  optionalDay,
  pageOf,
  paging,
  requiredLine,
  sortNumber,
  time,
  version,
  webAddress,
} from './fields';

export const LIST_SLIDES = 'message:swriper:list';
const mayEdit = permission('message:swriper:edit');

export const slideForm = z.object({
  title: requiredLine(60),
  /** Plain text. */
  content: line(300).default(''),
  /** The address of an uploaded picture. */
  imageUrl: line(2000).default(''),
  linkUrl: webAddress.default(''),
  /** The first and last days on show; '' is no limit. */
  startDate: optionalDay.default(''),
  endDate: optionalDay.default(''),
  sort: sortNumber,
  status: onOff.default('0'),
});

export const slide = z.object({
  id,
  title: z.string(),
  content: z.string(),
  imageUrl: z.string(),
  linkUrl: z.string(),
  startDate: z.string(),
  endDate: z.string(),
  sort: z.number(),
  /** "0" is on and "1" is off. */
  status: z.string(),
  /** It is on, and today is within its dates. */
  isShown: z.boolean().optional(),
  createDate: time.optional(),
  version: version.optional(),
});

const slideFilters = z.object({
  title: line(60).optional(),
  status: onOff.optional(),
  /** "1" for those on show today, which are all that someone without the permission gets. */
  shown: z.literal(['1', 1]).optional(),
});

export const listSlides = call('GET /message/swriper/list', {
  summary: "A page of the home page's slides",
  access: signedIn,
  request: slideFilters.extend(paging),
  reply: pageOf(slide),
});

export const getSlide = call('GET /message/swriper/{id}', {
  summary: 'One slide',
  access: permission(LIST_SLIDES),
  request: z.object({ id }),
  reply: slide,
});

export const exportSlides = call('GET /message/swriper/export', {
  summary: 'The slides as a workbook',
  access: permission(LIST_SLIDES),
  request: slideFilters,
  reply: nothing,
  format: 'file',
});

export const createSlide = call('POST /message/swriper', {
  summary: 'Add a slide',
  access: mayEdit,
  request: slideForm,
  reply: z.object({ id: id.optional() }),
});

export const updateSlide = call('PUT /message/swriper', {
  summary: 'Change a slide',
  access: mayEdit,
  request: slideForm.extend({ id, version: version.optional() }),
  reply: nothing,
});

export const deleteSlide = call('DELETE /message/swriper/{id}', {
  summary: 'Delete a slide',
  access: mayEdit,
  request: z.object({ id }),
  reply: nothing,
});
