import { useQueryClient } from '@tanstack/react-query';
import { useCallback } from 'react';
import { useCall } from '@/components/ui/use-call';
import { callKey } from '@/lib/client/queries';
import type { Read, ReplyOf } from '@/lib/contract/call';
import {
  countUnread,
  listMyMailboxes,
  listReceivedMail,
  type mailbox,
  type receivedMailRow,
} from '@/lib/contract/mail';

export type Mailbox = Read<typeof mailbox>;
export type ReceivedRow = Read<typeof receivedMailRow>;
type InboxPage = ReplyOf<typeof listReceivedMail>;

/** How often a screen in view looks for new mail, when the server does not say. */
export const MAIL_POLL_MS = 15_000;

export function useMailbox(isWanted: (mailbox: Mailbox) => boolean): Mailbox | undefined {
  return useCall(listMyMailboxes, {}, { pollMs: 4 * MAIL_POLL_MS, withPage: true }).data?.find(
    isWanted,
  );
}

export function useUnreadCount(tableName: string): number | undefined {
  return useCall(countUnread, { tableName }, { pollMs: MAIL_POLL_MS, withPage: true }).data;
}

export function useUnreadBadge({ tableName = '' }: Record<string, string>): number | undefined {
  return useCall(countUnread, { tableName }, { pollMs: 4 * MAIL_POLL_MS, quiet: true }).data;
}

export function inboxAddress(tableName: string, id?: string): string {
  const path = `/receive/${encodeURIComponent(tableName)}`;
  return id ? `${path}?${new URLSearchParams({ id })}` : path;
}

/** Shows a message as read in the lists at hand, which keeps it in place in a list of the unread. */
export function useMarkRead(tableName: string): (id: string) => void {
  const client = useQueryClient();
  return useCallback(
    (id) => {
      const lists = { queryKey: callKey(listReceivedMail, { tableName }) };
      const countKey = callKey(countUnread, { tableName });
      const rows = client.getQueriesData<InboxPage>(lists).flatMap(([, page]) => page?.list ?? []);
      const wasUnread = rows.some((row) => row.id === id && row.isRead === 0);

      client.setQueriesData<InboxPage>(lists, (page) => {
        const list = page?.list.map((row) => (row.id === id ? { ...row, isRead: 1 } : row));
        return page && list && { ...page, list };
      });
      // A count that was fetched at about the same time may or may not include the message.
      const isCertain = wasUnread && client.getQueryState(countKey)?.fetchStatus === 'idle';
      if (isCertain) client.setQueryData<number>(countKey, (count) => count && count - 1);
      else void client.invalidateQueries({ queryKey: countKey });
      // Lists that are out of view, such as the home page's, are fetched when next shown.
      void client.invalidateQueries({ ...lists, refetchType: 'none' });
    },
    [client, tableName],
  );
}
