import * as z from 'zod';
import type { Locale } from '@/lib/common/locale';
import { call, nothing, permission, signedIn } from './call';
import { id, line, pageOf, paging, requiredLine, time } from './fields';

/** `window` asks for a desktop notification; empty is a plain one in the page. */
const messageType = z.enum(['', 'info', 'error', 'window']);
export type MessageType = z.infer<typeof messageType>;

export const message = z.object({
  id,
  /** These two are plain text, in the language of the request. */
  title: z.string(),
  content: z.string(),
  type: messageType,
  /** An address inside the console, without the base path; empty for none. */
  link: z.string(),
  /** Empty for a message from the system itself. */
  senderName: z.string(),
  isRead: z.boolean(),
  createTime: time,
});

export const listMyMessages = call('GET /sysMessage/page', {
  summary: "This person's messages, newest first",
  access: signedIn,
  request: z.object({
    ...paging,
    status: z.enum(['unread', 'read']).optional(),
    keyword: line(100).optional(),
  }),
  reply: pageOf(message),
  bundledOnly: true,
  live: true,
});

export const countUnreadMessages = call('GET /sysMessage/unreadCount', {
  summary: "How many of this person's messages are unread",
  access: signedIn,
  reply: z.number(),
  bundledOnly: true,
  live: true,
});

export const markMessagesRead = call('POST /sysMessage/read', {
  summary: "Mark these of one's own messages as read, or with `all` every one",
  access: signedIn,
  request: z.object({ ids: z.array(id).max(1000).default([]), all: z.boolean().default(false) }),
  reply: nothing,
  bundledOnly: true,
});

export const sendMessage = call('POST /sysMessage/send', {
  summary: 'Send a message to these people, or to everyone',
  access: permission('system:message:send'),
  request: z.object({
    userIds: z.array(id).max(1000).default([]),
    everyone: z.boolean().default(false),
    title: line(100).default(''),
    content: requiredLine(2000),
    type: messageType.default(''),
    /** Any text that is new for each message written; a request that repeats it sends no more. */
    requestKey: line(100).optional(),
  }),
  reply: z.object({ recipients: z.number() }),
  bundledOnly: true,
});

/** The close code of a socket whose session has ended. */
export const SESSION_ENDED = 4501;

/** What a frame's `data` holds, as JSON text. An existing server sends the first three at most. */
export interface PushedMessage {
  title?: string;
  content?: string;
  type?: string;
  id?: number;
  link?: string;
  /** A socket's language is the browser's, which need not be the console's. */
  wording?: Record<Locale, { title: string; content: string }>;
}

/** What the server sends on the socket, as JSON, besides the bare word `pong`. */
export interface Frame {
  data?: string;
  /** Calls, as `METHOD /path`, whose replies have changed for this person. */
  refresh?: string[];
}
