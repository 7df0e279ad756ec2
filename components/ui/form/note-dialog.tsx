import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import * as z from 'zod';
import { requiredLine } from '@/lib/contract/fields';
import { FormDialog } from './form-dialog';
import { TextField } from './text-field';
import { useCallForm } from './use-call-form';

export interface NoteDialogProps {
  title: string;
  lead?: string;
  label: string;
  most: number;
  submitLabel?: string;
  /** Make the call with `quiet`. The dialog closes once it has succeeded. */
  send: (note: string) => Promise<unknown>;
  onClose: () => void;
}

/** For an action that needs only its reason. */
export function NoteDialog({ lead, label, most, send, ...dialog }: NoteDialogProps): ReactNode {
  const form = useCallForm({
    schema: z.object({ note: requiredLine(most) }),
    defaultValues: { note: '' },
    onSubmit: ({ note }) => send(note).then(dialog.onClose),
  });
  return (
    <FormDialog {...dialog} form={form}>
      {lead && <Typography color="textSecondary">{lead}</Typography>}
      <TextField name="note" label={label} required autoFocus multiline minRows={3} maxRows={10} />
    </FormDialog>
  );
}
