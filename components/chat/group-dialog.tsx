import type { ReactNode } from 'react';
import { CheckboxField, SelectField } from '@/components/ui/form/choice-fields';
import { FormRow } from '@/components/ui/form/form';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { PasswordField, TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import type { EditorProps } from '@/components/ui/list/editing';
import { useMessages } from '@/components/ui/locale';
import { asOnOff, useOnOffOptions } from '@/components/ui/on-off';
import { api } from '@/lib/client/api';
import type { Read } from '@/lib/contract/call';
import {
  createNoticeGroup,
  noticeGroupChange,
  noticeGroupForm,
  updateNoticeGroup,
  type noticeGroup,
} from '@/lib/contract/chat';
import { chatMessages } from './messages';
import { useServiceOptions } from './use-services';

export type Group = Read<typeof noticeGroup>;

export function GroupDialog({ row, save, ...dialog }: EditorProps<Group>): ReactNode {
  const t = useMessages(chatMessages);
  const services = useServiceOptions();
  const statuses = useOnOffOptions();
  const form = useCallForm({
    schema: row ? noticeGroupChange : noticeGroupForm,
    defaultValues: {
      groupName: row?.groupName ?? '',
      service: row?.service ?? 'wecom',
      wxToken: '',
      secret: '',
      clearSecret: false,
      remark: row?.remark ?? '',
      status: asOnOff(row?.status),
    },
    onSubmit: (values) =>
      save(
        row
          ? api(
              updateNoticeGroup,
              { ...row, ...values, wxToken: values.wxToken || row.wxToken },
              { quiet: true },
            )
          : api(createNoticeGroup, values, { quiet: true }),
      ),
  });
  const service = form.watch('service');
  const isSameService = row !== undefined && service === (row.service ?? 'wecom');
  const hasSecret = isSameService && row.isSigned;

  return (
    <FormDialog {...dialog} form={form}>
      <TextField name="groupName" label={t.groupName} required autoFocus />
      <FormRow>
        <SelectField name="service" label={t.service} options={services} required bundledOnly />
        <SelectField name="status" label={t.status} options={statuses} required bundledOnly />
      </FormRow>
      <PasswordField
        name="wxToken"
        label={t.token}
        hint={t.tokenHint}
        required={!isSameService}
        placeholder={isSameService ? t.kept : undefined}
      />
      {service !== 'wecom' && (
        <PasswordField
          name="secret"
          label={t.secret}
          hint={t.secretHint}
          placeholder={hasSecret ? t.kept : undefined}
        />
      )}
      {hasSecret && <CheckboxField name="clearSecret" label={t.clearSecret} />}
      <TextField name="remark" label={t.remark} bundledOnly />
    </FormDialog>
  );
}
