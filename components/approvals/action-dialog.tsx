import type { ReactNode } from 'react';
import * as z from 'zod';
import { SelectField } from '@/components/ui/form/choice-fields';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { PersonField } from '@/components/ui/form/picker-fields';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import {
  commentOnRequest,
  decideTask,
  manageRequest,
  withdrawRequest,
  type DECISIONS,
} from '@/lib/contract/approvals';
import type { Detail } from './event-words';
import { approvalMessages } from './messages';
import { useRefreshApprovals } from './parts';

export type Action = (typeof DECISIONS)[number] | 'comment' | 'withdraw' | 'reassign' | 'cancel';

const WITH_REASON: Action[] = ['reject', 'return', 'reassign', 'cancel'];
const WITH_PERSON: Action[] = ['transfer', 'addBefore', 'addAfter', 'reassign'];
const APPLICANT = '-';

interface Values {
  comment: string;
  userId: string | null;
  stepKey: string;
  taskId: string;
}

function perform(action: Action, { id, taskId = '' }: Detail, values: Values): Promise<unknown> {
  const { comment, userId, stepKey } = values;
  const quiet = { quiet: true };
  if (action === 'comment') return api(commentOnRequest, { id, comment }, quiet);
  if (action === 'withdraw') return api(withdrawRequest, { id, comment }, quiet);
  if (action === 'cancel') return api(manageRequest, { id, comment }, quiet);
  if (action === 'reassign')
    return api(manageRequest, { id, comment, userId, taskId: values.taskId }, quiet);
  return api(
    decideTask,
    { taskId, action, comment, userId, stepKey: stepKey === APPLICANT ? undefined : stepKey },
    quiet,
  );
}

/** `detail` is the request as it was when the action was chosen, so that a later version is never approved unseen. */
export function ActionDialog({
  action,
  detail,
  onClose,
}: {
  action: Action;
  detail: Detail;
  onClose: () => void;
}): ReactNode {
  const t = useMessages(approvalMessages);
  const refresh = useRefreshApprovals();
  const isRequired = WITH_REASON.includes(action) || action === 'comment';
  const { comment } = commentOnRequest.request.shape;
  const form = useCallForm<Values>({
    schema: z.object({ comment: isRequired ? comment : decideTask.request.shape.comment }),
    defaultValues: {
      comment: '',
      userId: null,
      stepKey: APPLICANT,
      taskId: detail.openTasks[0]?.id ?? '',
    },
    async onSubmit(values) {
      await perform(action, detail, values).finally(refresh);
      showMessage('success', t.doneNotice);
      onClose();
    },
  });
  const targets = [
    { value: APPLICANT, label: t.applicant },
    ...detail.passed.map(({ key, name }) => ({ value: key, label: name })),
  ];
  return (
    <FormDialog title={t[action]} submitLabel={t[action]} width={460} form={form} onClose={onClose}>
      {action === 'return' && (
        <SelectField name="stepKey" label={t.returnTo} options={targets} required />
      )}
      {action === 'reassign' && (
        <SelectField
          name="taskId"
          label={t.task}
          options={detail.openTasks.map(({ id, name }) => ({ value: id, label: name }))}
          required
        />
      )}
      {WITH_PERSON.includes(action) && <PersonField name="userId" label={t.colleague} required />}
      <TextField
        name="comment"
        label={WITH_REASON.includes(action) ? t.reason : t.opinion}
        required={isRequired}
        autoFocus={!WITH_PERSON.includes(action)}
        multiline
        minRows={3}
      />
    </FormDialog>
  );
}
