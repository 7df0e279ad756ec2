import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import { useState, type ReactNode } from 'react';
import * as z from 'zod';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { placeOf, type NamedVariable } from '@/lib/common/template-variables';
import { requiredLine } from '@/lib/contract/fields';
import { templateMessages } from './messages';

type Insert = (place: string) => void;

function BlankDialog({ onInsert, onClose }: { onInsert: Insert; onClose: () => void }): ReactNode {
  const t = useMessages(templateMessages);
  const form = useCallForm({
    schema: z.object({ label: requiredLine(30) }),
    defaultValues: { label: '' },
    async onSubmit({ label }) {
      onClose();
      onInsert(placeOf(`?${label.replace(/[{}<>&]/g, '').trim()}`));
    },
  });
  return (
    <FormDialog
      width={400}
      title={t.blank}
      form={form}
      submitLabel={t.insertBlank}
      onClose={onClose}
    >
      <TextField name="label" label={t.blankName} hint={t.blankHint} autoFocus />
    </FormDialog>
  );
}

export function VariableButtons(props: {
  variables: NamedVariable[];
  onInsert: Insert;
}): ReactNode {
  const { variables, onInsert } = props;
  const t = useMessages(templateMessages);
  const [isAsking, setAsking] = useState(false);
  return (
    <Box
      role="group"
      aria-label={t.insert}
      sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 0.5 }}
    >
      <Box sx={{ mr: 0.5, fontSize: 12, color: 'text.secondary' }}>{t.insert}</Box>
      {variables.map(({ key, label }) => (
        <Button key={key} size="small" onClick={() => onInsert(placeOf(label))}>
          {label}
        </Button>
      ))}
      <Button size="small" color="primary" onClick={() => setAsking(true)}>
        {t.blank}
      </Button>
      {isAsking && <BlankDialog onInsert={onInsert} onClose={() => setAsking(false)} />}
    </Box>
  );
}
