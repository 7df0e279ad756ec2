import type { ReactNode } from 'react';
import { useConfirm } from '@/components/ui/confirm';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { uiMessages } from '@/components/ui/messages';
import { useRefresh } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import {
  getLogRetention,
  listAuditEntries,
  RETENTION_DAYS,
  setLogRetention,
  type LogName,
} from '@/lib/contract/logs';
import { logMessages } from './messages';

export function RetentionDialog(props: {
  log: LogName;
  days: number;
  onClose: () => void;
}): ReactNode {
  const { log, onClose } = props;
  const t = useMessages(logMessages);
  const ui = useMessages(uiMessages);
  const confirm = useConfirm();
  const refresh = useRefresh();
  const form = useCallForm({
    schema: setLogRetention.request.pick({ days: true }),
    defaultValues: { days: String(props.days) },
    async onSubmit({ days }) {
      const question = { title: t.shortenTitle(Number(days)), detail: t.shortenDetail };
      const isShorter = Number(days) < props.days;
      if (isShorter && !(await confirm({ ...question, action: t.shorten, danger: true }))) return;
      await api(setLogRetention, { log, days }, { quiet: true });
      await refresh(getLogRetention, listAuditEntries);
      showMessage('success', ui.saved);
      onClose();
    },
  });
  return (
    <FormDialog title={t.retentionOf(t[log])} form={form} width={420} onClose={onClose}>
      <TextField
        name="days"
        label={t.days}
        hint={t.daysHint(RETENTION_DAYS.least, RETENTION_DAYS.most)}
        required
        autoFocus
      />
    </FormDialog>
  );
}
