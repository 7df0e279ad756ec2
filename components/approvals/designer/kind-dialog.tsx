import type { ReactNode } from 'react';
import { FormRow } from '@/components/ui/form/form';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { OrderAndStatus } from '@/components/ui/form/order-and-status';
import { PersonField } from '@/components/ui/form/picker-fields';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import type { EditorProps } from '@/components/ui/list/editing';
import { useMessages } from '@/components/ui/locale';
import { asOnOff } from '@/components/ui/on-off';
import { useNavigate } from '@/components/ui/route';
import { api } from '@/lib/client/api';
import { createKind, kindForm, updateKind, type listKinds } from '@/lib/contract/approval-design';
import type { ReplyOf } from '@/lib/contract/call';
import { designerMessages } from './messages';

export type KindRow = ReplyOf<typeof listKinds>['list'][number];

export function KindDialog({ row, save, ...dialog }: EditorProps<KindRow>): ReactNode {
  const t = useMessages(designerMessages);
  const navigate = useNavigate();
  const form = useCallForm({
    schema: kindForm,
    defaultValues: {
      name: row?.name ?? '',
      nameEn: row?.nameEn ?? '',
      description: row?.description ?? '',
      adminId: row?.admin?.id ?? null,
      sort: String(row?.sort ?? 100),
      status: asOnOff(row?.status),
    },
    async onSubmit(values) {
      if (row) return save(api(updateKind, { ...row, ...values }, { quiet: true }));
      const creating = api(createKind, values, { quiet: true });
      await save(creating);
      navigate(`/approve/kinds/${(await creating).id}`);
    },
  });
  return (
    <FormDialog {...dialog} form={form}>
      <FormRow>
        <TextField name="name" label={t.name} required autoFocus />
        <TextField name="nameEn" label={t.nameEn} />
      </FormRow>
      <TextField name="description" label={t.description} multiline minRows={2} />
      <PersonField
        name="adminId"
        label={t.admin}
        hint={t.adminHint}
        known={row?.admin && [row.admin]}
      />
      <OrderAndStatus />
    </FormDialog>
  );
}
