'use client';

import Button from '@mui/material/Button';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { usePortal } from '@/components/ui/portal';
import { PublicPage } from '@/components/ui/public-page';
import { AppLink } from '@/components/ui/route';
import { SIGN_ON_HREF } from './credentials-form';
import { sessionMessages } from './messages';

const CAUSES = ['denied', 'expired', 'provider', 'disabled', 'refused'] as const;

export function SignOnFailure({ error }: { error: string }): ReactNode {
  const t = useMessages(sessionMessages);
  const { hasSignOn } = usePortal();
  const cause = CAUSES.find((known) => known === error) ?? 'failed';
  return (
    <PublicPage title={t.failureTitle} lead={t[cause]}>
      {hasSignOn && (
        <Button size="large" variant="contained" color="primary" href={SIGN_ON_HREF}>
          {t.retry}
        </Button>
      )}
      <AppLink to="/login" sx={{ alignSelf: 'center' }}>
        {t.usePassword}
      </AppLink>
    </PublicPage>
  );
}
