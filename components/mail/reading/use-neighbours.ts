import { useQueryClient } from '@tanstack/react-query';
import { useState } from 'react';
import type { List } from '@/components/ui/list/use-list';
import { useRoute } from '@/components/ui/route';
import { useAction } from '@/components/ui/use-call';
import { callQuery } from '@/lib/client/queries';
import type { RequestOf } from '@/lib/contract/call';
import { listReceivedMail } from '@/lib/contract/mail';
import type { ReceivedRow } from '../queries';

/** Each opens that message, turning the page if need be. There is none at the list's ends. */
export interface Neighbours {
  previous?: () => void;
  next?: () => void;
}

export function useNeighbours(list: List<ReceivedRow>, openId: string): Neighbours {
  const client = useQueryClient();
  const { setQuery } = useRoute();
  const { page, limit } = list.state;
  const { list: rows = [], total = 0 } = list.result.data ?? {};

  // An opened message leaves a list of the unread, and the next one takes its place.
  const found = rows.findIndex(({ id }) => id === openId);
  const [place, setPlace] = useState(Math.max(found, 0));
  if (found >= 0 && found !== place) setPlace(found);

  const turn = useAction(async (pageStart: number) => {
    const request = { ...list.request, pageStart } as RequestOf<typeof listReceivedMail>;
    const turned = await client.fetchQuery(callQuery(listReceivedMail, request));
    const id = turned.list.at(pageStart > page ? 0 : -1)?.id;
    if (id) setQuery({ id, page: pageStart > 1 ? String(pageStart) : undefined });
  });
  const opener = (at: number): (() => void) | undefined => {
    const id = rows[at]?.id;
    if (id) return () => setQuery({ id });
    if (at < 0) return page > 1 ? () => turn.run(page - 1) : undefined;
    return page * limit < total ? () => turn.run(page + 1) : undefined;
  };
  return { previous: opener(place - 1), next: opener(found < 0 ? place : place + 1) };
}
