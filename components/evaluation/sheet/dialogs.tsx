import type { ReactNode } from 'react';
import * as z from 'zod';
import { FormDialog } from '@/components/ui/form/form-dialog';
import { PersonField } from '@/components/ui/form/picker-fields';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useMessages } from '@/components/ui/locale';
import { api } from '@/lib/client/api';
import { answerAppeal, assignReview, calibrate, score } from '@/lib/contract/evaluation-plans';
import { evaluationMessages } from '../messages';
import { useRefreshEvaluation } from '../parts';

export interface Adjusted {
  id: string;
  version: string;
  userName: string;
  isAppeal: boolean;
  score?: number | null;
}

/** Calibrates a score, or answers an appeal against it. */
export function ScoreDialog({
  id,
  version,
  userName,
  isAppeal,
  onClose,
  ...given
}: Adjusted & { onClose: () => void }): ReactNode {
  const [t, refresh] = [useMessages(evaluationMessages), useRefreshEvaluation()];
  const call = isAppeal ? answerAppeal : calibrate;
  const form = useCallForm({
    schema: call.request.extend({
      score: z.preprocess((typed) => typed || undefined, score.optional()),
    }),
    defaultValues: { id, version, score: isAppeal ? '' : String(given.score ?? ''), note: '' },
    onSubmit: (values) => api(call, values, { quiet: true }).finally(refresh).then(onClose),
  });
  return (
    <FormDialog
      title={`${isAppeal ? t.answerAppeal : t.calibrate} · ${userName}`}
      form={form}
      onClose={onClose}
    >
      <TextField
        name="score"
        label={t.finalScore}
        hint={isAppeal ? t.keepHint : t.resetHint}
        inputMode="decimal"
        autoFocus
      />
      <TextField
        name="note"
        label={isAppeal ? t.answer : t.reason}
        required
        multiline
        minRows={3}
      />
    </FormDialog>
  );
}

export function AssignDialog({
  reviewId,
  onClose,
}: {
  reviewId: string;
  onClose: () => void;
}): ReactNode {
  const [t, refresh] = [useMessages(evaluationMessages), useRefreshEvaluation()];
  const form = useCallForm({
    schema: assignReview.request,
    defaultValues: { reviewId, reviewerId: null },
    onSubmit: ({ reviewerId }) =>
      api(assignReview, { reviewId, reviewerId: reviewerId ?? '' }, { quiet: true })
        .then(refresh)
        .then(onClose),
  });
  return (
    <FormDialog title={t.assignTitle} width={420} form={form} onClose={onClose}>
      <PersonField name="reviewerId" label={t.reviewers} required />
    </FormDialog>
  );
}
