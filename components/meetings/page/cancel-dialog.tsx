import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { RadioField } from '@/components/ui/form/radio-field';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import { SCOPES, type Scope } from '@/lib/contract/meeting-words';
import { cancelMeeting } from '@/lib/contract/meetings';
import { meetingMessages } from '../messages';
import { useRefreshMeetings } from '../use-refresh-meetings';

export function CancelDialog({
  id,
  isSeries,
  onClose,
}: {
  id: string;
  isSeries: boolean;
  onClose: () => void;
}): ReactNode {
  const [t, refresh] = [useMessages(meetingMessages), useRefreshMeetings()];
  const form = useCallForm({
    schema: cancelMeeting.request,
    defaultValues: { id, scope: 'one' as Scope, note: '' },
    async onSubmit(values) {
      await api(cancelMeeting, values, { quiet: true }).finally(refresh);
      showMessage('success', t.cancelled);
      onClose();
    },
  });
  return (
    <FormDialog title={t.cancel} submitLabel={t.cancel} form={form} onClose={onClose}>
      <Typography color="textSecondary">{t.cancelDetail}</Typography>
      {isSeries && (
        <RadioField
          name="scope"
          label={t.scope}
          options={SCOPES.map((value) => ({ value, label: t[value] }))}
        />
      )}
      <TextField name="note" label={t.cause} autoFocus />
    </FormDialog>
  );
}
