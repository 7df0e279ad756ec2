import Alert from '@mui/material/Alert';
import { useEffect, type ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { PublicPage } from '@/components/ui/public-page';
import { AppLink, useNavigate } from '@/components/ui/route';
import { LoadingState } from '@/components/ui/states';
import { useCall } from '@/components/ui/use-call';
import { messageOf } from '@/lib/client/call-error';
import type { ReplyOf } from '@/lib/contract/call';
import { getOwnEntry } from '@/lib/contract/entry';
import { useSecret } from './access';
import { hireMessages } from './messages';

export type OwnEntry = ReplyOf<typeof getOwnEntry>;

export function VerifyAgain(): ReactNode {
  const [t, token] = [useMessages(hireMessages), useSecret('token')];
  return token && <AppLink to={`/entryLogin?token=${token}`}>{t.verifyAgain}</AppLink>;
}

/** Loads the key's form, and goes to the other page if its state belongs there. */
export function OwnEntryPage(props: {
  isEditing: boolean;
  children: (entry: OwnEntry, key: string) => ReactNode;
}): ReactNode {
  const [t, navigate, key] = [useMessages(hireMessages), useNavigate(), useSecret('key')];
  const { data, error } = useCall(
    getOwnEntry,
    { key: key ?? '' },
    { quiet: true, once: true, enabled: Boolean(key) },
  );
  const isElsewhere = data !== undefined && data.isEditable !== props.isEditing;
  useEffect(() => {
    if (isElsewhere) navigate(props.isEditing ? '/entryDetail' : '/entryInfo');
  }, [isElsewhere, navigate, props.isEditing]);

  const content = (): ReactNode => {
    if (data && key && !isElsewhere) return props.children(data, key);
    if (key === '') return <Alert severity="info">{t.useLink}</Alert>;
    if (!error) return <LoadingState />;
    return (
      <Alert severity="error">
        {messageOf(error)} <VerifyAgain />
      </Alert>
    );
  };
  return (
    <PublicPage
      isWide
      title={t.title}
      lead={data?.isEditable ? t.lead(data.linkExpiresAt.slice(0, 16)) : undefined}
    >
      {content()}
    </PublicPage>
  );
}
