import Add from '@mui/icons-material/Add';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Link from '@mui/material/Link';
import { useState, type ReactNode } from 'react';
import { CheckboxField, SelectField } from '@/components/ui/form/choice-fields';
import { FormRow } from '@/components/ui/form/form';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { OrderAndStatus } from '@/components/ui/form/order-and-status';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useLocale, useMessages } from '@/components/ui/locale';
import { uiMessages } from '@/components/ui/messages';
import { Page } from '@/components/ui/page';
import { Panel } from '@/components/ui/panel';
import { PlainTable } from '@/components/ui/plain-table';
import { Loaded } from '@/components/ui/states';
import { Tag } from '@/components/ui/tag';
import { useCall, useRefresh } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import type { ReplyOf } from '@/lib/contract/call';
import {
  COUNTINGS,
  createLeaveType,
  getLeavePolicy,
  leaveTypeForm,
  listLeaveTypes,
  PAY_NAMES,
  PAY_RULES,
  updateLeaveType,
} from '@/lib/contract/leave-settings';
import { leaveMessages } from './messages';
import { PolicyForm } from './policy-form';

type Row = ReplyOf<typeof listLeaveTypes>['list'][number];

const NEW_TYPE: Omit<Row, 'id' | 'version'> = {
  name: '',
  nameEn: '',
  counts: 'workdays',
  pay: 'full',
  mostDays: 0,
  needsProof: false,
  sort: 100,
  status: '0',
};

function TypeDialog({ row, onClose }: { row?: Row; onClose: () => void }): ReactNode {
  const [t, ui, { locale }, refresh] = [
    useMessages(leaveMessages),
    useMessages(uiMessages),
    useLocale(),
    useRefresh(),
  ];
  const form = useCallForm({
    schema: leaveTypeForm,
    defaultValues: row ?? NEW_TYPE,
    async onSubmit(values) {
      const writing = row
        ? api(updateLeaveType, { ...row, ...values }, { quiet: true })
        : api(createLeaveType, values, { quiet: true });
      await writing.finally(() => refresh(listLeaveTypes));
      showMessage('success', ui.saved);
      onClose();
    },
  });
  return (
    <FormDialog title={row ? t.editType : t.addType} form={form} onClose={onClose}>
      <FormRow>
        <TextField name="name" label={t.typeName} required autoFocus />
        <TextField name="nameEn" label={t.nameEn} />
      </FormRow>
      <FormRow>
        <SelectField
          name="counts"
          label={t.counts}
          options={COUNTINGS.map((value) => ({ value, label: t[value] }))}
          required
        />
        <SelectField
          name="pay"
          label={t.pay}
          options={PAY_RULES.map((value) => ({ value, label: PAY_NAMES[value][locale] }))}
          required
        />
      </FormRow>
      <TextField name="mostDays" label={t.mostDays} hint={t.mostDaysHint} required />
      <CheckboxField name="needsProof" label={t.needsProof} />
      <OrderAndStatus />
    </FormDialog>
  );
}

export function LeaveSettings(): ReactNode {
  const [t, { locale }] = [useMessages(leaveMessages), useLocale()];
  const [types, policy] = [useCall(listLeaveTypes, {}), useCall(getLeavePolicy, {})];
  const [opened, setOpened] = useState<{ row?: Row }>();
  const nameOf = (row: Row): ReactNode => (
    <>
      <Link component="button" translate="no" onClick={() => setOpened({ row })}>
        {(locale === 'en' && row.nameEn) || row.name}
      </Link>{' '}
      {row.status === '1' && <Tag>{t.off}</Tag>}
    </>
  );
  return (
    <Page title={t.settings} width={820}>
      <Box sx={{ display: 'grid', gridTemplateColumns: 'minmax(0, 1fr)', gap: 2 }}>
        <Panel
          title={t.types}
          actions={
            <Button size="small" startIcon={<Add />} onClick={() => setOpened({})}>
              {t.addType}
            </Button>
          }
        >
          <Loaded query={types}>
            {({ list }) => (
              <PlainTable
                label={t.types}
                rows={list}
                columns={[
                  { label: t.typeName, render: nameOf },
                  { label: t.counts, render: ({ counts }) => t[counts] },
                  { label: t.pay, render: ({ pay }) => PAY_NAMES[pay][locale] },
                  { label: t.mostDays, isMinor: true, render: ({ mostDays }) => mostDays || '—' },
                  {
                    label: t.needsProof,
                    isMinor: true,
                    render: ({ needsProof }) => (needsProof ? '✓' : '—'),
                  },
                ]}
              />
            )}
          </Loaded>
        </Panel>
        <Panel title={t.policy}>
          <Loaded query={policy}>
            {(read) => <PolicyForm key={read.version} policy={read} />}
          </Loaded>
        </Panel>
      </Box>
      {opened && <TypeDialog {...opened} onClose={() => setOpened(undefined)} />}
    </Page>
  );
}
