'use client';

import Alert from '@mui/material/Alert';
import AlertTitle from '@mui/material/AlertTitle';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import { useEffect, type ReactNode } from 'react';
import { CheckboxField } from '@/components/ui/form/choice-fields';
import { Form, SubmitButton } from '@/components/ui/form/form';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { useNavigate } from '@/components/ui/route';
import { BORDER } from '@/components/ui/theme';
import { api } from '@/lib/client/api';
import { CallError, messageOf } from '@/lib/client/call-error';
import { submitEntry } from '@/lib/contract/entry';
import { entryDraft } from '@/lib/contract/entry-form';
import { Errno } from '@/lib/contract/errno';
import { formMessages } from '../form-messages';
import { TermsFacts } from '../terms-facts';
import { Documents } from './documents';
import { FormParts } from './form-parts';
import { hireMessages } from './messages';
import { OwnEntryPage, VerifyAgain, type OwnEntry } from './own-entry';
import { Part } from './part';
import { useDraft, type DraftState } from './use-draft';

const schema = submitEntry.request.pick({ form: true, consents: true });

/** In view wherever they are typing. */
const FOOT = { position: 'sticky', bottom: 8, zIndex: 1, display: 'grid', pointerEvents: 'none' };
const PILL = {
  justifySelf: 'end',
  px: 1,
  border: BORDER,
  borderRadius: 2,
  bgcolor: 'background.paper',
  '&:empty': { opacity: 0 },
};

function DraftNote({ state, onRetry }: { state: DraftState; onRetry: () => void }): ReactNode {
  const t = useMessages(hireMessages);
  if (state.is !== 'failed') {
    return (
      <Typography role="status" variant="body2" color="textSecondary" sx={PILL}>
        {state.is !== 'untouched' && t[state.is]}
      </Typography>
    );
  }
  const isLockedOut = state.error instanceof CallError && state.error.errno === Errno.forbidden;
  return (
    <Alert
      severity="error"
      sx={{ pointerEvents: 'auto' }}
      action={!isLockedOut && <Button onClick={onRetry}>{t.retry}</Button>}
    >
      <AlertTitle>{t.notSaved}</AlertTitle>
      {messageOf(state.error)} {isLockedOut && <VerifyAgain />}
    </Alert>
  );
}

function EntryForm({ entry, entryKey: key }: { entry: OwnEntry; entryKey: string }): ReactNode {
  const [t, parts, navigate] = [
    useMessages(hireMessages),
    useMessages(formMessages),
    useNavigate(),
  ];
  const [draft, draftState] = useDraft(key, entry.version);
  const form = useCallForm({
    schema,
    checksOnBlur: true,
    defaultValues: { form: entryDraft.parse(entry.form), consents: false },
    async onSubmit(values) {
      await draft.flush();
      await api(submitEntry, { ...values, key, version: draft.version }, { quiet: true });
      navigate('/entryDetail');
    },
  });
  const { subscribe, formState } = form;
  useEffect(
    () =>
      subscribe({
        formState: { values: true },
        callback: ({ values, name }) => {
          if (name?.startsWith('form')) draft.change(structuredClone(values.form));
        },
      }),
    [subscribe, draft],
  );
  return (
    <Form form={form} submitOnEnter={false}>
      {entry.returnReason && (
        <Alert severity="warning" sx={{ overflowWrap: 'anywhere' }}>
          <AlertTitle>{t.returned}</AlertTitle>
          {entry.returnReason}
        </Alert>
      )}
      <Part title={parts.offer}>
        <TermsFacts terms={entry.terms} />
      </Part>
      <FormParts choices={entry.choices} />
      <Part title={parts.documents} hint={t.documentsHint}>
        <Documents entryKey={key} initial={entry.documents} />
      </Part>
      <CheckboxField name="consents" label={t.consent} />
      {formState.submitCount > 0 && formState.errors.form && (
        <Alert severity="error">{t.hasFaults}</Alert>
      )}
      <SubmitButton size="large">{t.submit}</SubmitButton>
      <Box sx={FOOT}>
        <DraftNote state={draftState} onRetry={() => void draft.flush()} />
      </Box>
    </Form>
  );
}

export function EntryInfo(): ReactNode {
  return (
    <OwnEntryPage isEditing>
      {(entry, key) => <EntryForm entry={entry} entryKey={key} />}
    </OwnEntryPage>
  );
}
