import { headers } from 'next/headers';
import type { ReactNode } from 'react';
import { EmbeddedMail } from '@/components/external-mail/embed/embedded-mail';
import { NoSession } from '@/components/shell/no-session';
import { splitAddress } from '@/components/shell/routing';
import { isEmbedded } from '@/lib/bff/pages/embedding';
import { portalSettings } from '@/lib/bff/settings';
import { requestAddress, requestUser } from '../../../../request-context';

export default async function ExternalMailPage(): Promise<ReactNode> {
  const [user, address] = await Promise.all([requestUser(), requestAddress()]);
  const [, search] = splitAddress(address);
  const embedded = isEmbedded(new URLSearchParams(search), await headers());
  if (!user && !embedded) return <NoSession address={address} />;
  const { embedOrigins } = portalSettings();
  return (
    <EmbeddedMail user={user} search={search} isEmbedded={embedded} hostOrigins={embedOrigins} />
  );
}
