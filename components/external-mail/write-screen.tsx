import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { Page } from '@/components/ui/page';
import { useRoute } from '@/components/ui/route';
import { ExternalMail } from './external-mail';
import { externalMessages } from './messages';
import { parametersIn } from './parameters';

export function WriteScreen(): ReactNode {
  const t = useMessages(externalMessages);
  const { query, close } = useRoute();
  return (
    <Page title={t.write} width={900}>
      <ExternalMail parameters={parametersIn(query)} onSent={() => close('/externalMail/sent')} />
    </Page>
  );
}
