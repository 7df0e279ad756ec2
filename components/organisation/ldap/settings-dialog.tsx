import Alert from '@mui/material/Alert';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import { useState, type ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { CheckboxField } from '@/components/ui/form/choice-fields';
import { FormRow } from '@/components/ui/form/form';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { PasswordField, TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { useAction } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import type { ReplyOf } from '@/lib/contract/call';
import {
  LDAP_PRESETS,
  ldapForm,
  saveLdapSettings,
  testLdap,
  type getLdapSettings,
} from '@/lib/contract/ldap';
import { useStaffLabels } from '../labels';
import { ldapMessages } from './messages';

const BLANK = {
  url: '',
  startTls: true,
  caCertificate: '',
  bindDn: '',
  baseDn: '',
  topDepartment: '',
  ...LDAP_PRESETS.OpenLDAP,
};

export function SettingsDialog(props: {
  settings: ReplyOf<typeof getLdapSettings>['settings'];
  onSaved: () => Promise<unknown>;
  onClose: () => void;
}): ReactNode {
  const { settings, onSaved, onClose } = props;
  const t = useMessages(ldapMessages);
  const labels = useStaffLabels();
  const [tested, setTested] = useState<ReplyOf<typeof testLdap>>();
  const form = useCallForm({
    schema: ldapForm,
    defaultValues: { ...BLANK, ...settings, password: '' },
    onSubmit: (values) => api(saveLdapSettings, values, { quiet: true }).then(onSaved),
  });
  const [url, startTls] = useWatch({ control: form.control, name: ['url', 'startTls'] });
  const test = useAction(async () => {
    setTested(undefined);
    form.clearErrors();
    if (!(await form.trigger(undefined, { shouldFocus: true }))) return;
    await api(testLdap, form.getValues(), { quiet: true }).then(setTested, form.showFailure);
  });
  const fillIn = ({
    filter,
    attributes,
  }: (typeof LDAP_PRESETS)[keyof typeof LDAP_PRESETS]): void => {
    form.setValue('filter', filter, { shouldDirty: true });
    form.setValue('attributes', attributes, { shouldDirty: true });
  };

  return (
    <FormDialog
      title={t.settings}
      width={720}
      form={form}
      onClose={onClose}
      actions={
        <>
          {tested && (
            <Alert severity={tested.people > 0 ? 'success' : 'warning'} sx={{ width: '100%' }}>
              {t.found(tested.people)}
              {tested.examples.map((example, at) => (
                <div key={at}>{example}</div>
              ))}
            </Alert>
          )}
          <Button loading={test.isRunning} onClick={() => test.run()}>
            {t.test}
          </Button>
        </>
      }
    >
      <TextField
        name="url"
        label={t.url}
        placeholder="ldaps://ldap.example.com"
        required
        autoFocus
      />
      {/^ldap:/i.test(url) && (
        <CheckboxField
          name="startTls"
          label={t.startTls}
          hint={startTls ? undefined : t.unencrypted}
        />
      )}
      <FormRow>
        <TextField
          name="bindDn"
          label={t.bindDn}
          placeholder="cn=reader,dc=example,dc=com"
          required
        />
        <PasswordField
          name="password"
          label={t.password}
          required={!settings}
          placeholder={settings ? t.passwordKept : undefined}
        />
        <TextField
          name="baseDn"
          label={t.baseDn}
          placeholder="ou=people,dc=example,dc=com"
          required
        />
        <TextField name="topDepartment" label={t.topDepartment} hint={t.topHint} />
      </FormRow>
      <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1 }}>
        <Typography variant="h3" sx={{ mr: 'auto' }}>
          {t.attributes}
        </Typography>
        <Typography color="textSecondary">{t.preset}</Typography>
        {Object.entries(LDAP_PRESETS).map(([name, preset]) => (
          <Button key={name} onClick={() => fillIn(preset)}>
            {name}
          </Button>
        ))}
      </Box>
      <TextField name="filter" label={t.filter} required />
      <FormRow columns="repeat(3, 1fr)">
        <TextField name="attributes.id" label={t.id} required />
        <TextField name="attributes.loginName" label={labels.loginName} required />
        <TextField name="attributes.name" label={labels.name} required />
        <TextField name="attributes.email" label={labels.email} />
        <TextField name="attributes.mobile" label={labels.mobile} />
        <TextField name="attributes.staffNo" label={labels.staffNo} />
        <TextField name="attributes.post" label={labels.postId} />
        <TextField name="attributes.manager" label={labels.managerId} />
        <TextField name="attributes.department" label={labels.deptId} hint={t.departmentHint} />
      </FormRow>
      <TextField
        name="caCertificate"
        label={t.caCertificate}
        hint={t.caHint}
        multiline
        minRows={2}
      />
    </FormDialog>
  );
}
