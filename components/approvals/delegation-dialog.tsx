import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { FormRow } from '@/components/ui/form/form';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { PersonField } from '@/components/ui/form/picker-fields';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { BORDER } from '@/components/ui/theme';
import { useAction, useCall, useRefresh } from '@/components/ui/use-call';
import { useToday } from '@/components/ui/use-today';
import { api } from '@/lib/client/api';
import { createDelegation, deleteDelegation, listDelegations } from '@/lib/contract/approvals';
import { approvalMessages } from './messages';

export function DelegationDialog({ onClose }: { onClose: () => void }): ReactNode {
  const t = useMessages(approvalMessages);
  const [today, refresh] = [useToday(), useRefresh()];
  const list = useCall(listDelegations, {}).data?.list ?? [];
  const end = useAction((id: string) =>
    api(deleteDelegation, { id }).finally(() => refresh(listDelegations)),
  );
  const form = useCallForm({
    schema: createDelegation.request,
    defaultValues: { delegateId: null as string | null, startDate: today, endDate: today },
    async onSubmit({ delegateId, ...period }) {
      await api(createDelegation, { ...period, delegateId: delegateId ?? '' }, { quiet: true });
      await refresh(listDelegations);
      form.reset();
    },
  });
  return (
    <FormDialog title={t.delegation} submitLabel={t.addDelegation} form={form} onClose={onClose}>
      <Typography color="textSecondary">{t.delegationLead}</Typography>
      <PersonField name="delegateId" label={t.delegate} required />
      <FormRow>
        <TextField name="startDate" label={t.firstDay} type="date" required />
        <TextField name="endDate" label={t.lastDay} type="date" required />
      </FormRow>
      <Box component="ul" sx={{ m: 0, p: 0 }}>
        {list.map(({ id, name, isGiven, startDate, endDate }) => (
          <Box
            component="li"
            key={id}
            sx={{ display: 'flex', alignItems: 'center', gap: 1, minHeight: 40, borderTop: BORDER }}
          >
            {(isGiven ? t.givenTo : t.givenBy)(name)}
            <Typography variant="body2" color="textSecondary" sx={{ mr: 'auto' }}>
              {startDate} – {endDate}
            </Typography>
            {isGiven && (
              <Button size="small" variant="text" color="error" onClick={() => end.run(id)}>
                {t.endDelegation}
              </Button>
            )}
          </Box>
        ))}
      </Box>
    </FormDialog>
  );
}
