import { useQueryClient } from '@tanstack/react-query';
import { useEffect, useEffectEvent, useState } from 'react';
import type { User } from '@/components/ui/access';
import { api } from '@/lib/client/api';
import { stayWhenSignedOut } from '@/lib/client/sign-out';
import { BASE_PATH, EMBED_SIGN_IN_PATH } from '@/lib/common/paths';
import { getCurrentUser } from '@/lib/contract/session';
import { usePopup } from './use-popup';

export interface EmbedSession {
  /** Stays when the session ends, so that what they wrote does. */
  user: User | undefined;
  isSignedIn: boolean;
  signIn: () => void;
}

/** No sign-in page may be framed, so this page stays where it is and a popup signs in for it. */
export function useEmbedSession(firstUser: User | undefined): EmbedSession {
  const client = useQueryClient();
  const [user, setUser] = useState(firstUser);
  const [isSignedIn, setSignedIn] = useState(firstUser !== undefined);
  useEffect(() => stayWhenSignedOut(() => setSignedIn(false)), []);

  const check = async (): Promise<void> => {
    const found = await api(getCurrentUser, {}, { background: true }).catch(() => undefined);
    if (!found) return;
    setUser(found);
    setSignedIn(true);
    await client.refetchQueries({ predicate: ({ state }) => state.status === 'error' });
  };
  const popup = usePopup(() => void check());

  // They may sign in in another tab, and some providers cut a popup off from its opener.
  const checkOnReturn = useEffectEvent(() => void check());
  useEffect(() => {
    if (isSignedIn) return;
    const onFocus = (): void => checkOnReturn();
    window.addEventListener('focus', onFocus);
    return () => window.removeEventListener('focus', onFocus);
  }, [isSignedIn]);

  const signIn = (): void =>
    popup.open(BASE_PATH + EMBED_SIGN_IN_PATH, { width: 520, height: 680 });
  return { user, isSignedIn, signIn };
}
