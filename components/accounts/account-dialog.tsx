import type { ReactNode } from 'react';
import { DepartmentPicker } from '@/components/ui/department-picker';
import { Field } from '@/components/ui/form/field';
import { FormRow } from '@/components/ui/form/form';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { Picker } from '@/components/ui/picker';
import { useCall, useRefresh } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import {
  accountForm,
  createAccount,
  listAccounts,
  listRoleOptions,
  updateAccount,
  type account,
} from '@/lib/contract/accounts';
import type { Read } from '@/lib/contract/call';
import { findPeople } from '@/lib/contract/directory';
import { getRouters } from '@/lib/contract/menus';
import { listRoleHolders, listRoles } from '@/lib/contract/roles';
import { accountMessages } from './messages';

export type Account = Read<typeof account>;

interface AccountDialogProps {
  /** Absent for a new one. */
  account?: Account;
  onClose: () => void;
  onAdded: (added: { id: string; name: string }) => void;
}

export function AccountDialog({ account, onClose, onAdded }: AccountDialogProps): ReactNode {
  const t = useMessages(accountMessages);
  const refresh = useRefresh();
  const roles = useCall(listRoleOptions, {});
  const roleChoices = roles.data?.list.map((role) => ({ ...role, disabled: !role.grantable }));

  const form = useCallForm({
    schema: accountForm,
    defaultValues: {
      name: account?.name ?? '',
      loginName: account?.loginName ?? '',
      email: account?.email ?? '',
      deptId: account?.deptId ?? null,
      roleIds: account?.roles.map(({ id }) => id) ?? [],
    },
    async onSubmit(values) {
      try {
        if (account) {
          const { id, version } = account;
          await api(updateAccount, { ...values, id, version }, { quiet: true });
        } else {
          const { id } = await api(createAccount, values, { quiet: true });
          onAdded({ id, name: values.name });
        }
      } finally {
        // Also after a refusal, so that opening the row again shows someone else's newer change.
        void refresh(listAccounts, findPeople, getRouters, listRoles, listRoleHolders);
      }
      showMessage('success', account ? t.changed : t.added);
      onClose();
    },
  });

  return (
    <FormDialog title={account ? t.editTitle(account.name) : t.add} form={form} onClose={onClose}>
      <FormRow>
        <TextField name="name" label={t.name} required autoFocus />
        <TextField name="loginName" label={t.loginName} required />
      </FormRow>
      <TextField name="email" label={t.email} hint={t.emailHint} />
      <Field<string | null> name="deptId" label={t.department}>
        {(control) => <DepartmentPicker {...control} />}
      </Field>
      <Field<string[]> name="roleIds" label={t.roles}>
        {(control) => (
          <Picker {...control} multiple choices={roleChoices ?? []} isLoading={roles.isLoading} />
        )}
      </Field>
    </FormDialog>
  );
}
