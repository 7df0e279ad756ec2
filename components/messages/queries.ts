import { useNavigate } from '@/components/ui/route';
import { useAction, useCall, useRefresh, type Action } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import type { Read, RequestOf } from '@/lib/contract/call';
import {
  countUnreadMessages,
  listMyMessages,
  markMessagesRead,
  type message,
} from '@/lib/contract/messages';
import { MY_MESSAGES } from './address';

export type Message = Read<typeof message>;

/** For while the live channel is down. */
export const MESSAGE_POLL_MS = 60_000;

export function useUnreadMessages(): number {
  return useCall(countUnreadMessages, {}, { pollMs: MESSAGE_POLL_MS }).data ?? 0;
}

export function useMarkMessages(): Action<[RequestOf<typeof markMessagesRead>]> {
  const refresh = useRefresh();
  return useAction(async (which) => {
    await api(markMessagesRead, which);
    void refresh(listMyMessages, countUnreadMessages);
  });
}

/** Marks a message as read and goes to what it is about, or else to the list that holds it. */
export function useFollowMessage(): (message: { id: string | number; link?: string }) => void {
  const navigate = useNavigate();
  const mark = useMarkMessages();
  return ({ id, link }) => {
    mark.run({ ids: [id] });
    navigate(link || `${MY_MESSAGES}?id=${id}`);
  };
}
