'use client';

import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { PublicPage } from '@/components/ui/public-page';
import { AppLink } from '@/components/ui/route';
import { currentLocale } from '@/lib/client/i18n';
import { asEnvelope, openEnvelope, transportError } from '@/lib/client/outcome';
import { BASE_PATH } from '@/lib/common/paths';
import { CredentialsForm } from './credentials-form';
import { sessionMessages } from './messages';

/** Goes to the portal, which holds the provider's proof, and so is no call of the contract. */
async function bindAccount(credentials: object): Promise<{ redirect: string }> {
  const response = await fetch(`${BASE_PATH}/api/sso/bind`, {
    method: 'POST',
    headers: { 'Content-Type': 'application/json', 'Accept-Language': currentLocale() },
    body: JSON.stringify(credentials),
  }).catch(() => Promise.reject(transportError('network')));
  const envelope = asEnvelope(await response.json().catch(() => undefined));
  if (!envelope) throw transportError(response.status);
  return openEnvelope(envelope, { quiet: true }) as { redirect: string };
}

export function Bind(props: { identity: string; lastLoginName: string }): ReactNode {
  const t = useMessages(sessionMessages);
  return (
    <PublicPage title={t.bindTitle} lead={t.bindLead(props.identity)}>
      <CredentialsForm
        lastLoginName={props.lastLoginName}
        submitLabel={t.bind}
        signIn={bindAccount}
      />
      <AppLink to="/login" sx={{ alignSelf: 'center' }}>
        {t.backToSignIn}
      </AppLink>
    </PublicPage>
  );
}
