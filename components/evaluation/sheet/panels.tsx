import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import { useState, type ReactNode } from 'react';
import { useFormState } from 'react-hook-form';
import { Form, SubmitButton } from '@/components/ui/form/form';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useLocale, useMessages } from '@/components/ui/locale';
import { Panel } from '@/components/ui/panel';
import { PlainTable } from '@/components/ui/plain-table';
import { useRoute } from '@/components/ui/route';
import { Inline, Prose, Stack } from '@/components/ui/stack';
import { Tag } from '@/components/ui/tag';
import { useUnsavedWork } from '@/components/ui/unsaved';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import { saveReview } from '@/lib/contract/evaluation';
import { RATER_NAMES, toReviewPath } from '@/lib/contract/evaluation-words';
import { evaluationMessages } from '../messages';
import { scoreText, useRefreshEvaluation, type Sheet } from '../parts';
import { AssignDialog } from './dialogs';
import { MarksFields, typedMarks } from './marks-fields';

export function ScoreForm(sheet: Sheet): ReactNode {
  const [t, { close }, refresh] = [
    useMessages(evaluationMessages),
    useRoute(),
    useRefreshEvaluation(),
  ];
  const form = useCallForm({
    schema: saveReview.request,
    defaultValues: { id: sheet.id, marks: typedMarks(sheet), comment: sheet.own?.comment ?? '' },
    async onSubmit(values) {
      await api(saveReview, values, { quiet: true });
      showMessage('success', t.scoreSaved);
      close(toReviewPath(sheet.planId));
      await refresh();
    },
  });
  useUnsavedWork(useFormState({ control: form.control }).isDirty);
  return (
    <Panel title={t.myScore}>
      <Form form={form} submitOnEnter={false}>
        <MarksFields name="marks" sheet={sheet} />
        <TextField
          name="comment"
          label={t.comment}
          hint={sheet.own?.rater === 'peer' ? t.peerHint : t.commentHint}
          multiline
          minRows={3}
        />
        <Inline>
          <SubmitButton>{t.submitScore}</SubmitButton>
        </Inline>
      </Form>
    </Panel>
  );
}

export function Marks({ scheme, reviews }: Sheet): ReactNode {
  const [t, { locale }] = [useMessages(evaluationMessages), useLocale()];
  const rows = [
    ...scheme.criteria.map(({ name, weight }, at) => ({ name: `${name} · ${weight}%`, at })),
    { name: t.total, at: -1 },
  ];
  return (
    <Panel title={t.scores}>
      <Stack>
        <PlainTable
          label={t.scores}
          rows={rows}
          columns={[
            { label: t.criterion, render: ({ name, at }) => (at < 0 ? <b>{name}</b> : name) },
            ...reviews.map(({ rater, marks, score }) => ({
              label: RATER_NAMES[rater][locale],
              isNumber: true,
              render: ({ at }: { at: number }) =>
                at < 0 ? <b>{scoreText(score)}</b> : (marks[at] ?? '—'),
            })),
          ]}
        />
        {reviews.map(
          ({ rater, reviewerName, comments }) =>
            comments.length > 0 && (
              <div key={rater}>
                <Typography variant="body2" color="textSecondary">
                  {RATER_NAMES[rater][locale]} {reviewerName}
                </Typography>
                <Prose text={[...new Set(comments)].join('\n')} />
              </div>
            ),
        )}
      </Stack>
    </Panel>
  );
}

export function Reviewers({ reviewers, actions }: Sheet): ReactNode {
  const [t, { locale }] = [useMessages(evaluationMessages), useLocale()];
  const [reviewId, setReviewId] = useState<string>();
  return (
    <Panel title={t.reviewers}>
      <Box component="ul" sx={{ m: 0, p: 0 }}>
        {reviewers.map(({ id, rater, name, isDone }) => (
          <Box
            component="li"
            key={id}
            sx={{ display: 'flex', alignItems: 'center', gap: 1, minHeight: 32 }}
          >
            {name || <Tag tone="error">{t.unassigned}</Tag>}
            <Typography variant="body2" color="textSecondary" sx={{ flex: 1 }}>
              {RATER_NAMES[rater][locale]}
            </Typography>
            {isDone && <Tag tone="success">{t.done}</Tag>}
            {!isDone && actions.includes('assign') && (
              <Button size="small" onClick={() => setReviewId(id)}>
                {name ? t.assign : t.assignTitle}
              </Button>
            )}
          </Box>
        ))}
      </Box>
      {reviewId && <AssignDialog reviewId={reviewId} onClose={() => setReviewId(undefined)} />}
    </Panel>
  );
}
