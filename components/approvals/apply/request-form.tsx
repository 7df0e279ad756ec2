import Box from '@mui/material/Box';
import { useState, type ReactNode } from 'react';
import { useFormState, type FieldValues } from 'react-hook-form';
import { Form, SubmitButton } from '@/components/ui/form/form';
import { useCallForm, type CallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { useRoute } from '@/components/ui/route';
import { useUnsavedWork } from '@/components/ui/unsaved';
import { showMessage } from '@/lib/client/notices';
import { newRequestKey } from '@/lib/client/request-key';
import { CENTRE_PATH } from '@/lib/contract/approvals';
import { approvalMessages } from '../messages';
import { useRefreshApprovals } from '../parts';
import type * as z from 'zod';

type Choices = { choices: Record<string, string[]> };

/** A form that makes a request, once however often it is sent, and then shows it in the centre. */
export function useRequestForm<Values extends FieldValues>(options: {
  schema: z.ZodType;
  defaultValues: Values;
  send: (values: Values & Choices & { requestKey: string }) => Promise<{ id: string }>;
  /** Where to show it instead. */
  pathOf?: (id: string, values: Values) => string;
}): CallForm<Values & Choices> {
  const t = useMessages(approvalMessages);
  const { close } = useRoute();
  const refresh = useRefreshApprovals();
  const [requestKey] = useState(newRequestKey);
  const form = useCallForm<Values & Choices>({
    schema: options.schema,
    defaultValues: { ...options.defaultValues, choices: {} },
    async onSubmit(values) {
      const { id } = await options.send({ ...values, requestKey });
      showMessage('success', t.submitted);
      void refresh();
      close(options.pathOf?.(id, values) ?? `${CENTRE_PATH}?view=mine&id=${id}`);
    },
  });
  useUnsavedWork(Object.keys(useFormState({ control: form.control }).dirtyFields).length > 0);
  return form;
}

const COLUMNS = {
  display: 'grid',
  gridTemplateColumns: { xs: 'minmax(0, 1fr)', md: 'minmax(0, 1fr) 300px' },
  gap: '16px 24px',
  alignItems: 'start',
};

/** The fields, with the route beside them. */
export function RequestForm<Values extends FieldValues>(props: {
  form: CallForm<Values>;
  route: ReactNode;
  children: ReactNode;
}): ReactNode {
  const t = useMessages(approvalMessages);
  return (
    <Form form={props.form} submitOnEnter={false}>
      <Box sx={COLUMNS}>
        <Box sx={{ display: 'grid', gridTemplateColumns: 'minmax(0, 1fr)', gap: 2 }}>
          {props.children}
        </Box>
        {props.route}
        <SubmitButton size="large" sx={{ justifySelf: { sm: 'start' }, minWidth: 120 }}>
          {t.submit}
        </SubmitButton>
      </Box>
    </Form>
  );
}
