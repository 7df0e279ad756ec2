import * as z from 'zod';
import { call, nothing, permission, policy, signedIn } from './call';
import {
  id,
  integer,
  line,
  onOff,
  pageOf,
  paging,
  person,
  requiredLine,
  sortNumber,
  version,
} from './fields';
import { storedFile } from './storage';

export const BOX_PATH = '/welfare/suggestionBox';
export const EDIT_BOXES = 'welfare:suggestionBox:edit';
export const MAX_ATTACHMENTS = 5;

/** What an anonymous suggestion can carry. Documents hold their author's name inside them. */
export const ANONYMOUS_TYPES = ['jpg', 'jpeg', 'png', 'gif', 'webp'];

export const STATUSES = ['new', 'inProgress', 'answered', 'adopted', 'declined', 'closed'] as const;
export type Status = (typeof STATUSES)[number];

/** One that its author wants public is `pending` until a handler publishes or withholds it. */
const visibility = z.enum(['private', 'pending', 'public', 'withheld']);
export type Visibility = z.output<typeof visibility>;

/** Only handlers see a `note`. */
const replyKind = z.enum(['author', 'handler', 'note']);
export type ReplyKind = z.output<typeof replyKind>;

const text = line(5000);
const receipt = requiredLine(60);

export const boxForm = z.object({
  name: requiredLine(40),
  description: line(300).default(''),
  handlerIds: z.array(id).min(1).max(20),
  allowsAnonymous: z.boolean().default(true),
  replyDays: integer(1, 90).default(7),
  sort: sortNumber,
  status: onOff.default('0'),
});

export const box = z.object({
  id,
  name: z.string(),
  description: z.string(),
  handlers: z.array(person),
  allowsAnonymous: z.boolean(),
  replyDays: z.number(),
  sort: z.number(),
  /** "1" takes no new suggestions. */
  status: z.string(),
  version,
  publicCount: z.number(),
  /** For its handlers alone: how many wait for them. */
  waitingCount: z.number().optional(),
});

export const suggestion = z.object({
  id,
  boxId: id,
  title: z.string(),
  content: z.string(),
  /** Absent when it is anonymous, and `createDate` is then a day without a time. */
  authorName: z.string().optional(),
  createDate: z.string(),
  status: z.enum(STATUSES),
  visibility,
  votes: z.number(),
  hasVoted: z.boolean(),
  /** For its author and handlers, while it waits for an answer. */
  dueDate: z.string().optional(),
});

export const thread = suggestion.extend({
  boxName: z.string(),
  /** For its author and handlers. */
  aboutNames: z.array(z.string()),
  attachments: z.array(storedFile),
  replies: z.array(
    z.object({
      id,
      kind: replyKind,
      userName: z.string().optional(),
      content: z.string(),
      status: z.enum(STATUSES).optional(),
      createDate: z.string(),
    }),
  ),
  actions: z.array(z.enum(['reply', 'handle', 'moderate', 'vote'])),
});

export const listBoxes = call('GET /suggestionBox/list', {
  summary: 'The suggestion boxes',
  access: signedIn,
  reply: z.object({ list: z.array(box) }),
  bundledOnly: true,
});

export const createBox = call('POST /suggestionBox/create', {
  summary: 'Add a suggestion box',
  access: permission(EDIT_BOXES),
  request: boxForm,
  reply: z.object({ id }),
  bundledOnly: true,
});

export const updateBox = call('PUT /suggestionBox/update', {
  summary: 'Change a suggestion box',
  access: permission(EDIT_BOXES),
  request: boxForm.extend({ id, version: version.optional() }),
  reply: nothing,
  bundledOnly: true,
});

export const deleteBox = call('DELETE /suggestionBox/delete', {
  summary: 'Delete a suggestion box that is empty',
  access: permission(EDIT_BOXES),
  request: z.object({ id }),
  reply: nothing,
  bundledOnly: true,
});

export const listSuggestions = call('GET /suggestion/page', {
  summary: "A box's public suggestions, the caller's named ones, or all that they handle",
  access: policy("`view=handle` is for the box's handlers"),
  request: z.object({
    boxId: id,
    view: z.enum(['public', 'mine', 'handle']).default('public'),
    status: z.enum(STATUSES).optional(),
    keyword: line(100).optional(),
    by: z.enum(['votes']).optional(),
    ...paging,
  }),
  reply: pageOf(suggestion),
  bundledOnly: true,
});

export const getSuggestion = call('GET /suggestion/get', {
  summary: 'A suggestion with its replies',
  access: policy('its named author and its handlers, and anyone once it is public'),
  request: z.object({ id }),
  reply: thread,
  bundledOnly: true,
});

export const followSuggestion = call('POST /suggestion/follow', {
  summary: 'An anonymous suggestion by its receipt code. Nothing records who asked',
  access: signedIn,
  request: z.object({ receipt }),
  reply: thread,
  bundledOnly: true,
});

export const uploadForSuggestion = call('POST /suggestion/upload', {
  summary: 'Store a file without noting who sent it. Its `id` is good for one suggestion',
  access: signedIn,
  upload: 'picture',
  reply: storedFile.extend({ id: z.string() }),
  bundledOnly: true,
});

export const createSuggestion = call('POST /suggestion/create', {
  summary: 'Make a suggestion. An anonymous one gives its receipt code, this once',
  access: signedIn,
  request: z.object({
    boxId: id,
    title: requiredLine(100),
    content: text.min(1),
    isAnonymous: z.boolean().default(false),
    isPublic: z.boolean().default(false),
    aboutIds: z.array(id).max(20).default([]),
    attachmentIds: z.array(line(64)).max(MAX_ATTACHMENTS).default([]),
    /** Uploads that were taken off the form again. They are removed with the originals. */
    droppedIds: z.array(line(64)).max(1000).default([]),
  }),
  reply: z.object({ id, receipt: z.string().optional() }),
  bundledOnly: true,
});

export const replyAsAuthor = call('POST /suggestion/reply', {
  summary: "Add to one's own suggestion",
  access: policy('its named author, or whoever has its receipt code'),
  request: z.object({ id, receipt: receipt.optional(), content: text.min(1) }),
  reply: nothing,
  bundledOnly: true,
});

export const handleSuggestion = call('POST /suggestion/handle', {
  summary: 'Answer a suggestion and set its status, or add an internal note',
  access: policy('its handlers'),
  request: z.object({
    id,
    content: text.default(''),
    outcome: z.enum(['note', 'inProgress', 'answered', 'adopted', 'declined', 'closed']),
  }),
  reply: nothing,
  bundledOnly: true,
});

export const moderateSuggestion = call('POST /suggestion/moderate', {
  summary: 'Publish or withhold a suggestion that its author wants public',
  access: policy('its handlers'),
  request: z.object({ id, isPublic: z.boolean() }),
  reply: nothing,
  bundledOnly: true,
});

export const voteForSuggestion = call('POST /suggestion/vote', {
  summary: "Give or take back one's vote for a public suggestion",
  access: signedIn,
  request: z.object({ id, isFor: z.boolean() }),
  reply: nothing,
  bundledOnly: true,
});
