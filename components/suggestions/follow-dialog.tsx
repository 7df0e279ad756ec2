import { useState, type ReactNode } from 'react';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { api } from '@/lib/client/api';
import { followSuggestion } from '@/lib/contract/suggestions';
import { suggestionMessages } from './messages';
import { ThreadDialog } from './thread-dialog';

/** The code stays in memory: an address would put it in the browser's history and the proxy's log. */
export function FollowDialog({ onClose }: { onClose: () => void }): ReactNode {
  const t = useMessages(suggestionMessages);
  const [receipt, setReceipt] = useState<string>();
  const form = useCallForm({
    schema: followSuggestion.request,
    defaultValues: { receipt: '' },
    async onSubmit(values) {
      await api(followSuggestion, values, { quiet: true });
      setReceipt(values.receipt);
    },
  });
  if (receipt) return <ThreadDialog receipt={receipt} onClose={onClose} />;
  return (
    <FormDialog title={t.follow} submitLabel={t.look} width={420} form={form} onClose={onClose}>
      <TextField
        name="receipt"
        label={t.receipt}
        placeholder="XXXX-XXXX-XXXX-XXXX-XXXX"
        required
        autoFocus
      />
    </FormDialog>
  );
}
