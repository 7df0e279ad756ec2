'use client';

import Button from '@mui/material/Button';
import Divider from '@mui/material/Divider';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { usePortal } from '@/components/ui/portal';
import { PublicPage } from '@/components/ui/public-page';
import { AppLink } from '@/components/ui/route';
import { api } from '@/lib/client/api';
import { login } from '@/lib/contract/session';
import { CredentialsForm, SIGN_ON_HREF } from './credentials-form';
import { sessionMessages } from './messages';

export function Login({ lastLoginName }: { lastLoginName: string }): ReactNode {
  const t = useMessages(sessionMessages);
  const { hasSignOn, demo } = usePortal();
  return (
    <PublicPage title={t.signIn} lead={demo ? t.demoLead : undefined}>
      {hasSignOn && (
        <>
          <Button size="large" href={SIGN_ON_HREF}>
            {t.signOn}
          </Button>
          <Divider sx={{ fontSize: 12, color: 'text.secondary' }}>{t.or}</Divider>
        </>
      )}
      <CredentialsForm
        lastLoginName={lastLoginName}
        submitLabel={t.signIn}
        signIn={(values) => api(login, values, { quiet: true })}
      />
      <AppLink to="/forgetPwd" sx={{ alignSelf: 'center' }}>
        {t.forgot}
      </AppLink>
    </PublicPage>
  );
}
