import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { Chart } from '@/components/ui/chart/chart';
import { Dialog } from '@/components/ui/dialog';
import { FormRow } from '@/components/ui/form/form';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { PlainTable } from '@/components/ui/plain-table';
import { Loaded } from '@/components/ui/states';
import { Time } from '@/components/ui/time';
import { useCall } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { checkInMany, listCheckIns } from '@/lib/contract/okr';
import { okrMessages } from './messages';
import { spanText, useRefreshOkrs, type KeyResult } from './parts';

function History({ id, start }: KeyResult): ReactNode {
  const t = useMessages(okrMessages);
  return (
    <Loaded query={useCall(listCheckIns, { id })}>
      {({ list }) => {
        if (list.length === 0) return <Typography color="textSecondary">{t.noHistory}</Typography>;
        const byDay = new Map([
          [t.start, start],
          ...list.toReversed().map((one) => [one.createDate.slice(5, 10), one.value] as const),
        ]);
        return (
          <div>
            <Chart
              kind="line"
              label={t.history}
              height={160}
              categories={[...byDay.keys()]}
              series={[
                { label: t.current, tone: 'primary', values: [...byDay.values()].map(Number) },
              ]}
            />
            <PlainTable
              label={t.history}
              rows={list}
              columns={[
                { label: t.history, render: (one) => <Time value={one.createDate} /> },
                { label: t.current, render: (one) => `${one.before} → ${one.value}` },
                {
                  label: t.note,
                  render: (one) => [one.userName, one.note].filter(Boolean).join(' · '),
                },
              ]}
            />
          </div>
        );
      }}
    </Loaded>
  );
}

export function CheckInDialog({
  result,
  mayEdit,
  onClose,
}: {
  result: KeyResult;
  mayEdit: boolean;
  onClose: () => void;
}): ReactNode {
  const [t, refresh] = [useMessages(okrMessages), useRefreshOkrs()];
  const { id, version, current, title } = result;
  const form = useCallForm({
    schema: checkInMany.request,
    defaultValues: { list: [{ id, version, current, note: '' }] },
    onSubmit: (values) => api(checkInMany, values, { quiet: true }).finally(refresh).then(onClose),
  });
  if (!mayEdit)
    return (
      <Dialog title={title} width={600} onClose={onClose}>
        <History {...result} />
      </Dialog>
    );
  return (
    <FormDialog title={title} width={600} submitLabel={t.update} form={form} onClose={onClose}>
      <FormRow columns="1fr 2fr">
        <TextField
          name="list.0.current"
          label={t.current}
          hint={spanText(result)}
          required
          autoFocus
        />
        <TextField name="list.0.note" label={t.note} />
      </FormRow>
      <History {...result} />
    </FormDialog>
  );
}
