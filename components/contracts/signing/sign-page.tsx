'use client';

import Alert from '@mui/material/Alert';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Link from '@mui/material/Link';
import Typography from '@mui/material/Typography';
import { useState, type ReactNode } from 'react';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useLocale, useMessages } from '@/components/ui/locale';
import { MailedCode } from '@/components/ui/mailed-code';
import { DownloadButton } from '@/components/ui/preview/download-button';
import { FilePreview } from '@/components/ui/preview/file-preview';
import { PublicPage } from '@/components/ui/public-page';
import { Loaded, LoadingState } from '@/components/ui/states';
import { useCall } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { messageOf } from '@/lib/client/call-error';
import { BASE_PATH } from '@/lib/common/paths';
import {
  checkSigningLink,
  confirmSigningCode,
  declineContract,
  makeOwnSigningLink,
  sendSigningCode,
} from '@/lib/contract/contract-signing';
import { CONTRACT_KIND_NAMES } from '@/lib/contract/contract-words';
import { OWN_CONTRACTS_PATH } from '@/lib/contract/contracts';
import { signingMessages } from './messages';
import { SignatureForm } from './signature-form';
import { addressesOf, useSigning, type Signable, type Source } from './use-signing';

const ONCE = { once: true, quiet: true };

function Gate({ source, onKey }: { source: Source; onKey: (key: string) => void }): ReactNode {
  const t = useMessages(signingMessages);
  const own = useCall(
    makeOwnSigningLink,
    { id: 'id' in source ? source.id : '' },
    { ...ONCE, enabled: 'id' in source },
  );
  const token = 'token' in source ? source.token : (own.data?.token ?? '');
  const link = useCall(checkSigningLink, { token }, { ...ONCE, enabled: token !== '' });
  const error = own.error ?? link.error;
  if (error) return <Alert severity="error">{messageOf(error)}</Alert>;
  if (!link.data) return <LoadingState lines={2} />;
  return (
    <MailedCode
      address={link.data.address}
      submitLabel={t.confirm}
      onSend={() => api(sendSigningCode, { token })}
      onConfirm={async (code) =>
        onKey((await api(confirmSigningCode, { token, code }, { quiet: true })).key)
      }
    />
  );
}

function DeclineDialog(props: {
  grantKey: string;
  onDeclined: () => void;
  onClose: () => void;
}): ReactNode {
  const t = useMessages(signingMessages);
  const form = useCallForm({
    schema: declineContract.request,
    defaultValues: { key: props.grantKey, reason: '' },
    onSubmit: (values) => api(declineContract, values, { quiet: true }).then(props.onDeclined),
  });
  return (
    <FormDialog
      title={t.decline}
      submitLabel={t.decline}
      width={440}
      form={form}
      onClose={props.onClose}
    >
      <TextField name="reason" label={t.reason} required autoFocus />
    </FormDialog>
  );
}

function Reading(props: {
  source: Source;
  grantKey: string;
  document: Signable;
  onSigned: () => unknown;
}): ReactNode {
  const { source, grantKey, document } = props;
  const t = useMessages(signingMessages);
  const [declining, setDeclining] = useState<'asked' | 'done'>();
  const { state, file, hash } = document;
  if (declining === 'done') return <Alert severity="info">{t.declined}</Alert>;
  return (
    <>
      <Alert severity={state === 'signing' ? 'info' : 'success'}>
        {state === 'signing' ? t.readFirst : t[state]}
      </Alert>
      <Box sx={{ display: 'flex', height: 'max(360px, 68vh)', mx: { xs: -2, sm: 0 } }}>
        <FilePreview file={file} />
      </Box>
      <Box sx={{ display: 'flex', alignItems: 'center', gap: 2, '& a': { flexShrink: 0 } }}>
        <Typography
          variant="caption"
          color="textSecondary"
          sx={{ flex: 1, overflowWrap: 'anywhere' }}
        >
          SHA-256 {hash}
        </Typography>
        <DownloadButton file={file} />
      </Box>
      {state === 'signing' && (
        <>
          <Typography variant="h2">{t.yourSignature}</Typography>
          <SignatureForm
            grant={{ key: grantKey, hash }}
            padAddress={addressesOf(source).pad}
            onSigned={props.onSigned}
          >
            <Button size="large" onClick={() => setDeclining('asked')}>
              {t.decline}
            </Button>
          </SignatureForm>
        </>
      )}
      {declining && (
        <DeclineDialog
          grantKey={grantKey}
          onDeclined={() => setDeclining('done')}
          onClose={() => setDeclining(undefined)}
        />
      )}
    </>
  );
}

/** Where a person reads, signs and later fetches their document. It needs nothing of the console. */
export function SignPage({ source }: { source: Source }): ReactNode {
  const [t, { locale }] = [useMessages(signingMessages), useLocale()];
  const { key, keep, query } = useSigning(source);
  const document = key ? query.data : undefined;
  const onSigned = async (): Promise<void> => {
    await query.refetch();
    window.scrollTo(0, 0);
  };
  return (
    <PublicPage
      title={
        document ? `${CONTRACT_KIND_NAMES[document.kind][locale]} ${document.number}` : t.title
      }
      lead={document && `${document.entityName} · ${document.userName}`}
      isWide={document !== undefined}
    >
      {key === undefined && <LoadingState lines={2} />}
      {key === '' && <Gate source={source} onKey={keep} />}
      {key && (
        <Loaded query={query}>
          {(loaded) => <Reading {...{ source, onSigned }} grantKey={key} document={loaded} />}
        </Loaded>
      )}
      {'id' in source && <Link href={BASE_PATH + OWN_CONTRACTS_PATH}>{t.toConsole}</Link>}
    </PublicPage>
  );
}
