import type { ReactNode } from 'react';
import { useFormContext } from 'react-hook-form';
import { Field } from '@/components/ui/form/field';
import { FormRow } from '@/components/ui/form/form';
import { PasswordField, TextField } from '@/components/ui/form/text-field';
import { useMessages } from '@/components/ui/locale';
import { Select } from '@/components/ui/select';
import type { Read } from '@/lib/contract/call';
import type { mailServer, mailServerForm } from '@/lib/contract/mail-server';
import { mailboxMessages } from './messages';

export type Protocol = 'imap' | 'smtp';
type SavedServer = Read<typeof mailServer>;
export type ServerValues = Required<Read<typeof mailServerForm>>;

const USUAL_PORTS: Record<Protocol, Record<string, string>> = {
  imap: { tls: '993', starttls: '143', none: '143' },
  smtp: { tls: '465', starttls: '587', none: '25' },
};

export function serverValues(protocol: Protocol, saved?: SavedServer | null): ServerValues {
  return {
    host: saved?.host ?? '',
    port: String(saved?.port ?? USUAL_PORTS[protocol].tls),
    security: saved?.security ?? 'tls',
    user: saved?.user ?? '',
    password: '',
  };
}

/** The fields of an IMAP or SMTP account, which the form holds under the protocol's name. */
export function ServerFields(props: { protocol: Protocol; hasPassword?: boolean }): ReactNode {
  const { protocol, hasPassword } = props;
  const t = useMessages(mailboxMessages);
  const { getValues, setValue } = useFormContext();
  const ports = USUAL_PORTS[protocol];
  const securities = [
    { value: 'tls', label: 'SSL/TLS' },
    { value: 'starttls', label: 'STARTTLS' },
    { value: 'none', label: t.noSecurity },
  ];

  /** The port follows the encryption, unless someone has typed one of their own. */
  const movePort = (from: string, to: string): void => {
    if (getValues(`${protocol}.port`) === ports[from]) setValue(`${protocol}.port`, ports[to]);
  };

  return (
    <>
      <FormRow columns="minmax(0, 1fr) 130px 100px">
        <TextField
          name={`${protocol}.host`}
          label={t.host}
          placeholder={`${protocol}.example.com`}
          required
        />
        <Field<string> name={`${protocol}.security`} label={t.security}>
          {({ id, value, onChange }) => (
            <Select
              id={id}
              label={t.security}
              value={value}
              options={securities}
              onChange={(next) => {
                movePort(value, next);
                onChange(next);
              }}
            />
          )}
        </Field>
        <TextField name={`${protocol}.port`} label={t.port} required />
      </FormRow>
      <FormRow>
        <TextField name={`${protocol}.user`} label={t.user} required={protocol === 'imap'} />
        <PasswordField
          name={`${protocol}.password`}
          label={t.password}
          placeholder={hasPassword ? t.passwordKept : undefined}
        />
      </FormRow>
    </>
  );
}
