import FormControl from '@mui/material/FormControl';
import FormHelperText from '@mui/material/FormHelperText';
import FormLabel from '@mui/material/FormLabel';
import { useId, type ReactNode } from 'react';
import { useFormContext, useWatch } from 'react-hook-form';
import { useLocale, useMessages } from '@/components/ui/locale';
import { Select } from '@/components/ui/select';
import { mailboxMessages } from './messages';
import { PROVIDERS } from './providers';
import { serverValues } from './server-fields';

const PROTOCOLS = ['imap', 'smtp'] as const;

/** Fills in both servers. Only their settings are saved, so it shows whichever those belong to. */
export function ProviderField(): ReactNode {
  const t = useMessages(mailboxMessages);
  const { locale } = useLocale();
  const id = useId();
  const { getValues, setValue } = useFormContext();
  const hosts = useWatch({ name: ['imap.host', 'smtp.host'] }) as string[];
  const current = PROVIDERS.find(({ imap, smtp }) => hosts.includes(imap) || hosts.includes(smtp));

  const choose = (key: string): void => {
    const provider = PROVIDERS.find((one) => one.key === key);
    for (const protocol of PROTOCOLS) {
      const { port, security } = serverValues(protocol);
      const user: string = getValues(`${protocol}.user`) || getValues('address');
      for (const [name, value] of Object.entries({
        host: provider?.[protocol] ?? '',
        port,
        security,
        user,
      })) {
        setValue(`${protocol}.${name}`, value, { shouldDirty: true, shouldValidate: value !== '' });
      }
    }
  };

  const options = PROVIDERS.map(({ key, name }) => ({ value: key, label: name[locale] }));
  return (
    <FormControl fullWidth>
      <FormLabel htmlFor={id} sx={{ mb: 0.5 }}>
        {t.provider}
      </FormLabel>
      <Select
        id={id}
        label={t.provider}
        value={current?.key ?? ''}
        options={[{ value: '', label: t.otherProvider }, ...options]}
        onChange={choose}
      />
      {current && <FormHelperText>{current.advice[locale]}</FormHelperText>}
    </FormControl>
  );
}
