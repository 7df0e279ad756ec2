import { useEffect, useRef, useState } from 'react';
import { useUser } from '@/components/ui/access';
import { useRoute } from '@/components/ui/route';
import { SAVED_PARAMETER } from '../draft-parameters';
import type { StartingPoint } from '../starting-point';
import { isSameDraft, type Draft } from './draft';
import { DraftKeeper, type Keeping } from './draft-keeper';
import { openDrafts, useRefreshDrafts } from './draft-store';

export interface Autosave extends Keeping {
  keeper: DraftKeeper;
}

/** Keeps `content` as a draft once it differs from what the screen began with. */
export function useAutosave(emailId: string, start: StartingPoint, content: Draft): Autosave {
  const userId = useUser().id;
  const { path, query, setQuery } = useRoute();
  const refreshDrafts = useRefreshDrafts();
  const [keeping, setKeeping] = useState<Keeping>({
    key: start.key,
    state: start.isDraft ? 'saved' : 'untouched',
  });
  const [keeper] = useState(
    () =>
      new DraftKeeper({ userId, emailId, key: start.key }, start.version, (next) => {
        setKeeping(next);
        if (next.state !== 'saving') void refreshDrafts();
      }),
  );

  const lastKept = useRef(start.isInBrowser ? undefined : start.content);
  useEffect(() => {
    if (lastKept.current && isSameDraft(content, lastKept.current)) return;
    lastKept.current = content;
    if (!start.isDraft && isSameDraft(content, start.content)) void keeper.discard();
    else keeper.change(content);
  });

  useEffect(() => {
    const keepHere = (): void => void keeper.keepHere();
    window.addEventListener('pagehide', keepHere);
    document.addEventListener('visibilitychange', keepHere);
    return () => {
      window.removeEventListener('pagehide', keepHere);
      document.removeEventListener('visibilitychange', keepHere);
      void keeper.save();
    };
  }, [keeper]);

  const savedKey = keeping.state === 'untouched' ? undefined : keeping.key;
  const keyInAddress = query.get(SAVED_PARAMETER) ?? undefined;
  useEffect(() => {
    if (keyInAddress !== savedKey) setQuery({ [SAVED_PARAMETER]: savedKey });
  }, [keyInAddress, savedKey, setQuery]);

  const address = `${path}?${query}`;
  useEffect(() => {
    openDrafts.set(keeping.key, address);
    return () => void openDrafts.delete(keeping.key);
  }, [keeping.key, address]);

  return { ...keeping, keeper };
}
