import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import { useId, useState } from 'react';
import { useUser } from '@/components/ui/access';
import { api } from '@/lib/client/api';
import { newRequestKey } from '@/lib/client/request-key';
import { mergeAddresses, splitAddresses } from '@/lib/common/mail-address';
import type { ReplyOf } from '@/lib/contract/call';
import { openReceivedMail } from '@/lib/contract/mail';
import { getSender, getSentMail, prepareForward, prepareReply } from '@/lib/contract/mail-sending';
import { getSendTemplate } from '@/lib/contract/mail-send-template';
import { attachmentsOf } from '../attachments';
import { SAVED_PARAMETER } from './draft-parameters';
import { BLANK_DRAFT, type Draft, type KeptDraft } from './drafts/draft';
import { findDraft } from './drafts/draft-store';
import { splitAtQuote } from './split-at-quote';

export type Sender = ReplyOf<typeof getSender>;

/** What the compose screen opens with. */
export interface StartingPoint extends KeptDraft {
  /** The key that it is, or will be, saved under. */
  key: string;
  isDraft?: boolean;
  isInBrowser?: boolean;
}

export interface Opening {
  sender: Sender;
  /** The mailbox's template, under a line to write on. */
  signature: string;
  start: StartingPoint;
}

interface Original {
  id: string;
  tableName: string;
  emailId: string;
}

const quiet = { quiet: true };

async function loadSignature(emailId: string): Promise<string> {
  // A mail can be written without it.
  const template = await api(getSendTemplate, { id: emailId }, quiet).catch(() => undefined);
  const html = template?.tmpContent ?? '';
  return html === '' || /^<p>(<br ?\/?>)?<\/p>/.test(html) ? html : `<p></p>${html}`;
}

async function fromSent(id: string): Promise<Partial<Draft>> {
  const sent = await api(getSentMail, { id }, quiet);
  return {
    to: splitAddresses(sent.toPerson),
    cc: splitAddresses(sent.ccPerson),
    separately: sent.sendFlag === 0,
    subject: sent.subject,
    ...(sent.senderName && { senderName: sent.senderName }),
    files: attachmentsOf(sent.attachmentList, sent.attachments),
    replyToId: sent.replyToId,
    ...splitAtQuote(sent.content),
  };
}

async function asForward(original: Original): Promise<Partial<Draft>> {
  const { subject, content, ...files } = await api(prepareForward, original, quiet);
  return { subject, quote: content, files: attachmentsOf(files.attachmentList, files.attachment) };
}

async function asReply(original: Original, toAll: boolean): Promise<Partial<Draft>> {
  const reply = await api(prepareReply, original, quiet);
  const to = splitAddresses(reply.fromUserAddr);
  const draft = { to, subject: reply.subject, quote: reply.content, replyToId: original.id };
  if (!toAll) return draft;
  if (reply.otherTo === undefined) return { ...draft, ...(await everyoneOf(original, to)) };
  return {
    ...draft,
    to: mergeAddresses(to, splitAddresses(reply.otherTo)),
    cc: splitAddresses(reply.otherCc ?? ''),
  };
}

/** An existing server's reply names only the sender, so the others are read from the mail. */
async function everyoneOf(original: Original, first: string[]): Promise<Pick<Draft, 'to' | 'cc'>> {
  const { id, tableName, emailId } = original;
  const mail = await api(openReceivedMail, { id, tableName }, quiet);
  const { senderAddr } = await api(getSender, { id: emailId }, quiet);
  const others = (joined: string): string[] =>
    splitAddresses(joined).filter((address) => address.toLowerCase() !== senderAddr.toLowerCase());
  const to = mergeAddresses(first, others(mail.toPerson));
  return { to, cc: mergeAddresses(to, others(mail.ccPerson)).slice(to.length) };
}

async function fromMail(emailId: string, query: URLSearchParams): Promise<Partial<Draft>> {
  const [sentId, id, type] = [query.get('hasSendId'), query.get('id'), query.get('type')];
  if (sentId) return fromSent(sentId);
  if (!id) return {};
  const original = { id, tableName: query.get('tableName') ?? '', emailId };
  return type === 'forward' ? asForward(original) : asReply(original, type === 'replyAll');
}

async function load(userId: string, emailId: string, query: URLSearchParams): Promise<Opening> {
  const key = query.get(SAVED_PARAMETER) ?? query.get('draftId');
  const finding = key ? findDraft({ userId, emailId, key }) : Promise.resolve(undefined);
  const [sender, signature, kept, answer] = await Promise.all([
    api(getSender, { id: emailId }, quiet),
    loadSignature(emailId),
    finding,
    finding.then((found) => (found ? {} : fromMail(emailId, query))),
  ]);
  if (key && kept) return { sender, signature, start: { ...kept, key, isDraft: true } };
  const content = { ...BLANK_DRAFT, senderName: sender.senderName, body: signature, ...answer };
  return { sender, signature, start: { key: newRequestKey(), content } };
}

/** The draft, reply, forward or sent mail that the address names; else a blank one. Read once. */
export function useOpening(emailId: string, query: URLSearchParams): UseQueryResult<Opening> {
  const userId = useUser().id;
  const [firstQuery] = useState(query);
  return useQuery({
    queryKey: ['mail opening', useId(), emailId, firstQuery.toString()],
    queryFn: () => load(userId, emailId, firstQuery),
    staleTime: 'static',
    gcTime: 0,
  });
}
