'use client';

import PersonOffOutlined from '@mui/icons-material/PersonOffOutlined';
import Button from '@mui/material/Button';
import { useEffect, useState, type ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { PRODUCT_NAME } from '@/components/ui/logo';
import { EmptyState } from '@/components/ui/states';
import { signOut } from '@/lib/client/sign-out';
import { shellMessages } from './messages';

/** Stands in for the console when the user or their menu could not be loaded, and logs out. */
export function NoSession({ address }: { address: string }): ReactNode {
  const t = useMessages(shellMessages);
  const [isStuck, setStuck] = useState(false);
  useEffect(() => {
    signOut({ remember: address }).catch(() => setStuck(true));
  }, [address]);
  return (
    <main>
      <title>{PRODUCT_NAME}</title>
      <EmptyState
        icon={<PersonOffOutlined />}
        title={t.noSession}
        detail={isStuck ? t.signOutFailed : t.noSessionDetail}
        action={isStuck && <Button onClick={() => location.reload()}>{t.reload}</Button>}
      />
    </main>
  );
}
