import { useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { AttachedFile } from '@/components/ui/upload/use-uploads';
import { api } from '@/lib/client/api';
import { splitAddresses } from '@/lib/common/mail-address';
import { getSentMail, prepareForward, prepareReply } from '@/lib/contract/mail-sending';
import { attachmentsOf } from '../attachments';
import { DRAFT_PARAMETERS } from './draft-parameters';

/** What the compose screen starts from. */
export interface Draft {
  to: string[];
  cc: string[];
  subject: string;
  senderName?: string;
  /** HTML for the editor. */
  body: string;
  /** HTML that the editor would damage. It follows the body, unchanged. */
  quote: string;
  files: AttachedFile[];
  replyToId?: string;
}

export const BLANK_DRAFT: Draft = { to: [], cc: [], subject: '', body: '', quote: '', files: [] };

const EDITABLE_BLOCK = 'p, h1, h2, h3, h4, h5, h6, ul, ol, pre, hr, blockquote';
const BEYOND_EDITOR = 'img, table, div, [style], [type], [cite]';

/** Divides a sent mail where the editor's own kind of markup ends. */
function splitAtQuote(content: string): Pick<Draft, 'body' | 'quote'> {
  const nodes = [...new DOMParser().parseFromString(content, 'text/html').body.childNodes];
  const isBeyondEditor = (node: Node): boolean =>
    node instanceof Element &&
    (!node.matches(EDITABLE_BLOCK) ||
      node.matches(BEYOND_EDITOR) ||
      !!node.querySelector(BEYOND_EDITOR));
  const htmlOf = (part: ChildNode[]): string => {
    // Made in the parsed document, which is inert, so that no picture starts to load.
    const holder = part[0]?.ownerDocument?.createElement('div');
    holder?.append(...part);
    return holder?.innerHTML ?? '';
  };
  const at = nodes.findIndex(isBeyondEditor);
  if (at === -1) return { body: content, quote: '' };
  return { body: htmlOf(nodes.slice(0, at)), quote: htmlOf(nodes.slice(at)) };
}

async function loadDraft(emailId: string, query: URLSearchParams): Promise<Draft> {
  const quiet = { quiet: true };
  const sentId = query.get('hasSendId');
  if (sentId) {
    const sent = await api(getSentMail, { id: sentId }, quiet);
    return {
      to: splitAddresses(sent.toPerson),
      cc: splitAddresses(sent.ccPerson),
      subject: sent.subject,
      senderName: sent.senderName,
      files: attachmentsOf(sent.attachmentList, sent.attachments),
      ...splitAtQuote(sent.content),
    };
  }

  const original = { id: query.get('id') ?? '', tableName: query.get('tableName') ?? '', emailId };
  if (query.get('type') === 'forward') {
    const { subject, content, attachment, attachmentList } = await api(
      prepareForward,
      original,
      quiet,
    );
    return {
      ...BLANK_DRAFT,
      subject,
      quote: content,
      files: attachmentsOf(attachmentList, attachment),
    };
  }
  const { fromUserAddr, subject, content } = await api(prepareReply, original, quiet);
  return {
    ...BLANK_DRAFT,
    to: splitAddresses(fromUserAddr),
    subject,
    quote: content,
    replyToId: original.id,
  };
}

export function startsFromMail(query: URLSearchParams): boolean {
  return Boolean(query.get('id') || query.get('hasSendId'));
}

/** The reply, forward or sent mail that the address names; else a blank one. */
export function useDraft(emailId: string, query: URLSearchParams): UseQueryResult<Draft> {
  const isBlank = !startsFromMail(query);
  return useQuery({
    queryKey: ['mail draft', emailId, ...DRAFT_PARAMETERS.map((name) => query.get(name))],
    queryFn: () => (isBlank ? BLANK_DRAFT : loadDraft(emailId, query)),
    initialData: isBlank ? BLANK_DRAFT : undefined,
    staleTime: 'static',
    gcTime: 0,
  });
}
