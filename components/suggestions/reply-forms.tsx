import Box from '@mui/material/Box';
import { useEffect, type ReactNode } from 'react';
import { useWatch } from 'react-hook-form';
import { SelectField } from '@/components/ui/form/choice-fields';
import { Form, SubmitButton } from '@/components/ui/form/form';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { api } from '@/lib/client/api';
import type { RequestOf } from '@/lib/contract/call';
import { handleSuggestion, replyAsAuthor } from '@/lib/contract/suggestions';
import { suggestionMessages } from './messages';
import { useRefreshSuggestions } from './parts';

interface ReplyProps {
  id: string;
  receipt?: string;
  /** Says whether it holds text that has not been sent. */
  onDraft: (hasDraft: boolean) => void;
}

function Draft({ onDraft }: Pick<ReplyProps, 'onDraft'>): null {
  const hasDraft = Boolean(useWatch({ name: 'content' }));
  useEffect(() => onDraft(hasDraft), [hasDraft, onDraft]);
  return null;
}

export function AuthorReply({ id, receipt, onDraft }: ReplyProps): ReactNode {
  const t = useMessages(suggestionMessages);
  const refresh = useRefreshSuggestions();
  const form = useCallForm({
    schema: replyAsAuthor.request,
    defaultValues: { id, content: '' },
    async onSubmit(values) {
      await api(replyAsAuthor, { ...values, receipt }, { quiet: true }).finally(refresh);
      form.resetField('content');
    },
  });
  return (
    <Form form={form}>
      <Draft onDraft={onDraft} />
      <TextField name="content" label={t.addMore} multiline minRows={2} />
      <SubmitButton sx={{ alignSelf: 'flex-end' }}>{t.send}</SubmitButton>
    </Form>
  );
}

export function HandlerReply({ id, onDraft }: ReplyProps): ReactNode {
  const t = useMessages(suggestionMessages);
  const refresh = useRefreshSuggestions();
  const form = useCallForm({
    schema: handleSuggestion.request,
    defaultValues: {
      id,
      content: '',
      outcome: 'answered' as RequestOf<typeof handleSuggestion>['outcome'],
    },
    async onSubmit(values) {
      await api(handleSuggestion, values, { quiet: true }).finally(refresh);
      form.resetField('content');
    },
  });
  const isNote = useWatch({ control: form.control, name: 'outcome' }) === 'note';
  const options = handleSuggestion.request.shape.outcome.options.map((value) => ({
    value,
    label: t[value],
  }));
  return (
    <Form form={form}>
      <Draft onDraft={onDraft} />
      <TextField
        name="content"
        label={t.answer}
        hint={isNote ? t.noteHint : t.answerHint}
        multiline
        minRows={3}
      />
      <Box
        sx={{
          display: 'grid',
          gridTemplateColumns: '180px auto',
          alignItems: 'end',
          justifyContent: 'space-between',
        }}
      >
        <SelectField name="outcome" label={t.outcome} options={options} required />
        <SubmitButton>{t.send}</SubmitButton>
      </Box>
    </Form>
  );
}
