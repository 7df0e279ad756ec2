import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import { useRef, type ReactNode } from 'react';
import { useConfirm } from '@/components/ui/confirm';
import { SelectField } from '@/components/ui/form/choice-fields';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { PasswordField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { uiMessages } from '@/components/ui/messages';
import { BORDER } from '@/components/ui/theme';
import { useAction, useRefresh } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import { upload } from '@/lib/client/upload';
import type { ReplyOf } from '@/lib/contract/call';
import { deleteCertificate, getSealSettings, setCertificate } from '@/lib/contract/seal-register';
import { FileChoice } from './file-choice';
import { manageMessages } from './messages';

type Settings = ReplyOf<typeof getSealSettings>;

const ROW = {
  display: 'flex',
  alignItems: 'center',
  gap: 1,
  p: 1.25,
  border: BORDER,
  borderRadius: 1,
};

export function CertificateDialog({
  entities,
  certificates,
  onClose,
}: Settings & { onClose: () => void }): ReactNode {
  const [t, ui, confirm, refresh] = [
    useMessages(manageMessages),
    useMessages(uiMessages),
    useConfirm(),
    useRefresh(),
  ];
  const chosen = useRef<File>(undefined);
  const form = useCallForm({
    schema: setCertificate.request.pick({ password: true }),
    defaultValues: { entityId: '', password: '', file: '' },
    async onSubmit({ entityId, password }) {
      if (!chosen.current) throw new Error(t.chooseFile);
      await upload(setCertificate, { entityId, password }, chosen.current);
      await refresh(getSealSettings);
      showMessage('success', ui.saved);
      onClose();
    },
  });
  const remove = useAction(async ({ id, subject }: Settings['certificates'][number]) => {
    if (await confirm({ title: t.removeTitle(subject), action: t.remove, danger: true }))
      await api(deleteCertificate, { id }).finally(() => refresh(getSealSettings));
  });
  const options = [
    { value: '', label: t.anyEntity },
    ...entities.map(({ id, name }) => ({ value: id, label: name })),
  ];
  return (
    <FormDialog title={t.certificates} width={520} form={form} onClose={onClose}>
      <Typography color="textSecondary">{t.certificatesLead}</Typography>
      {certificates.map((one) => (
        <Box key={one.id} sx={ROW}>
          <Box sx={{ flex: 1, overflowWrap: 'anywhere' }}>
            {one.subject}
            <Typography variant="body2" color="textSecondary">
              {options.find(({ value }) => value === (one.entityId ?? ''))?.label} ·{' '}
              {t.validUntil(one.validUntil.slice(0, 10))}
            </Typography>
          </Box>
          <Button size="small" onClick={() => remove.run(one)}>
            {t.remove}
          </Button>
        </Box>
      ))}
      <SelectField name="entityId" label={t.entity} options={options} required />
      <FileChoice
        label={t.certificateFile}
        accept=".p12,.pfx"
        onFile={(file) => (chosen.current = file)}
        required
      />
      <PasswordField name="password" label={t.password} />
    </FormDialog>
  );
}
