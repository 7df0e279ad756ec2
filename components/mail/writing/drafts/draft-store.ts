import { useQuery, useQueryClient, type UseQueryResult } from '@tanstack/react-query';
import { useCallback } from 'react';
import { useUser } from '@/components/ui/access';
import { usePortal } from '@/components/ui/portal';
import { useIsActive } from '@/components/ui/route';
import { api } from '@/lib/client/api';
import { isOffered } from '@/lib/client/availability';
import { hasErrno } from '@/lib/client/call-error';
import type { Read } from '@/lib/contract/call';
import { Errno } from '@/lib/contract/errno';
import { deleteDraft, getDraft, listDrafts, type draftRow } from '@/lib/contract/mail-drafts';
import { dropFromBrowser, listInBrowser, readFromBrowser } from './browser-drafts';
import { isSameDraft, type DraftPlace, type KeptDraft } from './draft';

export type DraftRow = Read<typeof draftRow> & { isInBrowser?: boolean };

const LIST_KEY = 'mail drafts';

async function readFromServer({ emailId, key }: DraftPlace): Promise<KeptDraft | undefined> {
  if (!isOffered(getDraft)) return undefined;
  return api(getDraft, { emailId, key }, { quiet: true }).catch((error: unknown) => {
    if (hasErrno(error, Errno.notFound)) return undefined;
    throw error;
  });
}

/** The newest of a draft, and whether the server has yet to get it. */
export async function findDraft(
  place: DraftPlace,
): Promise<(KeptDraft & { isInBrowser?: boolean }) | undefined> {
  const stored = await readFromServer(place);
  const newer = readFromBrowser(place);
  if (newer && !(stored && isSameDraft(stored.content, newer.content))) {
    return { ...newer, isInBrowser: true };
  }
  dropFromBrowser(place);
  return stored;
}

export async function removeDraft(place: DraftPlace): Promise<void> {
  dropFromBrowser(place);
  if (isOffered(deleteDraft)) await api(deleteDraft, { key: place.key });
}

export function useDrafts(emailId: string): UseQueryResult<DraftRow[]> {
  const userId = useUser().id;
  const { timeZone } = usePortal();
  return useQuery({
    queryKey: [LIST_KEY, emailId],
    enabled: useIsActive(),
    async queryFn() {
      const manner = { quiet: true, background: true };
      const stored = isOffered(listDrafts) ? (await api(listDrafts, { emailId }, manner)).list : [];
      const newer = listInBrowser(userId, emailId).map(({ key, content, savedAt }) => ({
        key,
        subject: content.subject,
        toPerson: content.to.join(';'),
        updateTime: new Date(savedAt).toLocaleString('sv-SE', { timeZone }),
        isInBrowser: true,
      }));
      const others = stored.filter(({ key }) => newer.every((draft) => draft.key !== key));
      return [...newer, ...others].sort((a, b) => b.updateTime.localeCompare(a.updateTime));
    },
  });
}

export function useRefreshDrafts(): () => Promise<void> {
  const client = useQueryClient();
  return useCallback(() => client.invalidateQueries({ queryKey: [LIST_KEY] }), [client]);
}

/** The address of the tab that has each open draft, so that the list returns to it. */
export const openDrafts = new Map<string, string>();
