import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import { useState, type ReactNode } from 'react';
import { useConfirm } from '@/components/ui/confirm';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { useAction } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import type { ReplyOf } from '@/lib/contract/call';
import { carryOutUse, takeSealBack, voidUse, type getUse } from '@/lib/contract/seals';
import { sealMessages } from './messages';
import { useRefreshSeals } from './parts';

function VoidDialog({ id, onClose }: { id: string; onClose: () => void }): ReactNode {
  const [t, refresh] = [useMessages(sealMessages), useRefreshSeals()];
  const form = useCallForm({
    schema: voidUse.request,
    defaultValues: { id, reason: '' },
    async onSubmit(values) {
      await api(voidUse, values, { quiet: true }).finally(refresh);
      onClose();
    },
  });
  return (
    <FormDialog title={t.void} submitLabel={t.void} width={440} form={form} onClose={onClose}>
      <TextField name="reason" label={t.reason} hint={t.voidHint} required autoFocus />
    </FormDialog>
  );
}

export function KeeperActions({
  id,
  type,
  title,
  sealName,
  actions,
}: ReplyOf<typeof getUse>): ReactNode {
  const [t, confirm, refresh] = [useMessages(sealMessages), useConfirm(), useRefreshSeals()];
  const [isVoiding, setVoiding] = useState(false);
  const next = actions.find((action) => action !== 'void');
  const label = next && (type === 'paper' ? t.stampedPaper : t[next]);
  const act = useAction(async (action: string) => {
    if (await confirm({ title: t.sure(action, sealName), detail: title, action }))
      await api(next === 'takeBack' ? takeSealBack : carryOutUse, { id }).finally(refresh);
  });
  return (
    <Box sx={{ display: 'flex', gap: 1, '&:empty': { display: 'none' } }}>
      {label && (
        <Button
          variant="contained"
          color="primary"
          loading={act.isRunning}
          onClick={() => act.run(label)}
        >
          {label}
        </Button>
      )}
      {actions.includes('void') && <Button onClick={() => setVoiding(true)}>{t.void}</Button>}
      {isVoiding && <VoidDialog id={id} onClose={() => setVoiding(false)} />}
    </Box>
  );
}
