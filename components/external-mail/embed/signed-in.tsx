'use client';

import { useEffect, type ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { PublicPage } from '@/components/ui/public-page';
import { externalMessages } from '../messages';
import { SOURCE } from './host';

/** Where the embedded screen's sign-in popup ends. */
export function SignedIn(): ReactNode {
  const t = useMessages(externalMessages);
  useEffect(() => {
    const opener = window.opener as Window | null;
    opener?.postMessage({ source: SOURCE, type: 'signedIn' }, window.location.origin);
    window.close();
  }, []);
  return <PublicPage title={t.signedIn}>{t.mayClose}</PublicPage>;
}
