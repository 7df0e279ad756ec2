import StarOutlineOutlined from '@mui/icons-material/StarOutlineOutlined';
import Box from '@mui/material/Box';
import Rating from '@mui/material/Rating';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useFormState } from 'react-hook-form';
import { Facts } from '@/components/ui/facts';
import { Field } from '@/components/ui/form/field';
import { Form, SubmitButton } from '@/components/ui/form/form';
import { TextField } from '@/components/ui/form/text-field';
import { useCallForm } from '@/components/ui/form/use-call-form';
import { useLocale, useMessages } from '@/components/ui/locale';
import { Page } from '@/components/ui/page';
import { Panel } from '@/components/ui/panel';
import { Progress } from '@/components/ui/progress';
import { useRoute, useRouteParam } from '@/components/ui/route';
import { Inline, Prose, Stack } from '@/components/ui/stack';
import { EmptyState, Loaded } from '@/components/ui/states';
import { useUnsavedWork } from '@/components/ui/unsaved';
import { useCall } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { defineMessages, plural } from '@/lib/client/i18n';
import { showMessage } from '@/lib/client/notices';
import type { RequestOf } from '@/lib/contract/call';
import { getRatings, rateMeeting } from '@/lib/contract/meeting-records';
import { ASPECTS, meetingPath } from '@/lib/contract/meeting-words';
import { getMeeting } from '@/lib/contract/meetings';
import { whenOf } from './parts';
import { useRefreshMeetings } from './use-refresh-meetings';

const messages = defineMessages({
  zh: {
    purpose: '目标明确',
    pace: '节奏合适',
    outcome: '有结论',
    stars: (count: number) => `${count} 星`,
    comment: '意见和建议',
    commentHint: '组织者看不到评价人的姓名；参会人很少时仍可能猜到。',
    submit: '提交评价',
    thanks: '感谢您的评价',
    notNow: '现在不能评价',
    notNowDetail: '参会人可以在会议结束后评价一次。',
    raters: (count: number, total: number) => `${total} 人中有 ${count} 人评价`,
    noRatings: '还没有人评价',
    scores: '评分',
  },
  en: {
    purpose: 'Clear purpose',
    pace: 'Good use of time',
    outcome: 'Reached a result',
    stars: (count) => plural(count, 'star'),
    comment: 'Comments',
    commentHint: 'The organiser sees no names, though in a small meeting they may guess.',
    submit: 'Send rating',
    thanks: 'Thank you for rating it',
    notNow: "It can't be rated now",
    notNowDetail: 'Attendees can rate a meeting once, after it has ended.',
    raters: (count, total) => `${count} of ${total} rated it`,
    noRatings: 'Nobody has rated it yet',
    scores: 'Scores',
  },
});

function RatingForm({ id }: { id: string }): ReactNode {
  const [t, { close }, refresh] = [useMessages(messages), useRoute(), useRefreshMeetings()];
  const form = useCallForm({
    schema: rateMeeting.request,
    defaultValues: { id, purpose: null, pace: null, outcome: null, comment: '' },
    async onSubmit(values) {
      await api(rateMeeting, values as unknown as RequestOf<typeof rateMeeting>, { quiet: true });
      showMessage('success', t.thanks);
      close(meetingPath(id));
      await refresh();
    },
  });
  useUnsavedWork(useFormState({ control: form.control }).isDirty);
  return (
    <Form form={form}>
      {ASPECTS.map((name) => (
        <Field<number | null> key={name} name={name} label={t[name]} required>
          {({ value, onChange }) => (
            <Box role="radiogroup" aria-label={t[name]}>
              <Rating
                name={`${name}-${id}`}
                value={value}
                getLabelText={t.stars}
                onChange={(_event, stars) => onChange(stars)}
                sx={{ fontSize: 30 }}
              />
            </Box>
          )}
        </Field>
      ))}
      <TextField name="comment" label={t.comment} hint={t.commentHint} multiline minRows={3} />
      <Inline>
        <SubmitButton>{t.submit}</SubmitButton>
      </Inline>
    </Form>
  );
}

export function RateMeeting(): ReactNode {
  const [t, { locale }, id] = [useMessages(messages), useLocale(), useRouteParam('meetingId')];
  return (
    <Loaded query={useCall(getMeeting, { id }, { quiet: true, staleMs: 0 })}>
      {(meeting) =>
        meeting.actions.includes('rate') ? (
          <Page
            title={meeting.title}
            lead={`${whenOf(meeting, locale)} · ${meeting.roomName}`}
            width={560}
          >
            <RatingForm id={id} />
          </Page>
        ) : (
          <EmptyState icon={<StarOutlineOutlined />} title={t.notNow} detail={t.notNowDetail} />
        )
      }
    </Loaded>
  );
}

export function Ratings(): ReactNode {
  const [t, { locale }] = [useMessages(messages), useLocale()];
  return (
    <Loaded
      query={useCall(getRatings, { id: useRouteParam('meetingId') }, { quiet: true, staleMs: 0 })}
    >
      {({ title, raters, couldRate, means, comments, ...meeting }) => (
        <Page title={title} lead={`${whenOf(meeting, locale)} · ${t.raters(raters, couldRate)}`}>
          {raters === 0 ? (
            <EmptyState icon={<StarOutlineOutlined />} title={t.noRatings} />
          ) : (
            <Stack>
              <Panel title={t.scores}>
                <Stack>
                  <Inline>
                    <Typography sx={{ fontSize: 32, fontWeight: 600, lineHeight: 1 }}>
                      {means.all.toFixed(1)}
                    </Typography>
                    <Rating readOnly precision={0.1} value={means.all} getLabelText={t.stars} />
                  </Inline>
                  <Facts
                    isRoomy
                    items={ASPECTS.map((name) => [
                      t[name],
                      <Progress
                        key={name}
                        label={t[name]}
                        percent={means[name] * 20}
                        text={means[name].toFixed(1)}
                      />,
                    ])}
                  />
                </Stack>
              </Panel>
              {comments.length > 0 && (
                <Panel title={t.comment}>
                  <Stack>
                    {comments.map((comment, at) => (
                      <Prose key={at} text={comment} />
                    ))}
                  </Stack>
                </Panel>
              )}
            </Stack>
          )}
        </Page>
      )}
    </Loaded>
  );
}
