import type { ReactNode } from 'react';
import { useRefreshApprovals } from '@/components/approvals/panel/public';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { api } from '@/lib/client/api';
import { cancelJobChange } from '@/lib/contract/job-changes';
import { changeMessages } from './messages';
import { useRefreshChanges } from './parts';

export function CancelDialog({
  id,
  title,
  onClose,
}: {
  id: string;
  title: string;
  onClose: () => void;
}): ReactNode {
  const [t, refresh, refreshApprovals] = [
    useMessages(changeMessages),
    useRefreshChanges(),
    useRefreshApprovals(),
  ];
  const form = useCallForm({
    schema: cancelJobChange.request,
    defaultValues: { id, note: '' },
    async onSubmit(values) {
      await api(cancelJobChange, values, { quiet: true }).finally(refresh);
      void refreshApprovals();
      onClose();
    },
  });
  return (
    <FormDialog title={title} submitLabel={title} form={form} onClose={onClose}>
      <TextField
        name="note"
        label={t.why}
        hint={t.whyHint}
        required
        autoFocus
        multiline
        minRows={2}
      />
    </FormDialog>
  );
}
