'use client';

import Alert from '@mui/material/Alert';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { MailedCode } from '@/components/ui/mailed-code';
import { PublicPage } from '@/components/ui/public-page';
import { useNavigate } from '@/components/ui/route';
import { LoadingState } from '@/components/ui/states';
import { useCall } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { messageOf } from '@/lib/client/call-error';
import { checkEntryLink, confirmEntryCode, sendEntryCode } from '@/lib/contract/entry';
import { keepAccess } from './access';
import { hireMessages } from './messages';

export function EntryLogin({ token }: { token: string }): ReactNode {
  const [t, navigate] = [useMessages(hireMessages), useNavigate()];
  const { data, error } = useCall(
    checkEntryLink,
    { token },
    { quiet: true, enabled: token !== '' },
  );
  const confirm = async (code: string): Promise<void> => {
    const { key } = await api(confirmEntryCode, { token, code }, { quiet: true });
    keepAccess({ token, key });
    navigate('/entryInfo');
  };
  return (
    <PublicPage title={t.title} lead={data && t.welcome(data.companyName)}>
      {data && (
        <MailedCode
          address={data.address}
          submitLabel={t.enter}
          onSend={() => api(sendEntryCode, { token })}
          onConfirm={confirm}
        />
      )}
      {!token && <Alert severity="info">{t.useLink}</Alert>}
      {error && <Alert severity="error">{messageOf(error)}</Alert>}
      {token && !data && !error && <LoadingState lines={2} />}
    </PublicPage>
  );
}
