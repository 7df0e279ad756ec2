import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import { useEffect, useState, type ReactNode } from 'react';
import { Facts } from '@/components/ui/facts';
import { useLocale, useMessages } from '@/components/ui/locale';
import { Page } from '@/components/ui/page';
import { Print } from '@/components/ui/print';
import { useRoute, useRouteParam } from '@/components/ui/route';
import { Prose, Stack } from '@/components/ui/stack';
import { Loaded } from '@/components/ui/states';
import { BORDER } from '@/components/ui/theme';
import { useAction, useCall } from '@/components/ui/use-call';
import { copyText } from '@/lib/client/clipboard';
import { showMessage } from '@/lib/client/notices';
import type { ReplyOf } from '@/lib/contract/call';
import { getSummaries } from '@/lib/contract/meeting-records';
import { meetingMessages } from '../messages';
import { whenOf } from '../parts';
import { recordMessages } from './messages';

type Summaries = ReplyOf<typeof getSummaries>['list'];

const HEADING = { variant: 'h3', component: 'h2', sx: { pb: 0.5, borderBottom: BORDER } } as const;

function Sheet({ list }: { list: Summaries }): ReactNode {
  const [t, words, { locale }] = [
    useMessages(recordMessages),
    useMessages(meetingMessages),
    useLocale(),
  ];
  return list.map((one) => (
    <Stack key={one.id}>
      <Facts
        isRoomy
        items={[
          [words.time, whenOf(one, locale)],
          [words.room, one.roomName],
          [words.organiser, one.organiserName],
          [words.attendees, one.attendeeNames.join(locale === 'zh' ? '、' : ', ')],
        ]}
      />
      <Typography {...HEADING}>{t.minutes}</Typography>
      <Prose text={one.minutes} />
      {one.items.length > 0 && <Typography {...HEADING}>{words.actions}</Typography>}
      <Box
        component="ol"
        sx={{ m: 0, pl: 2.5, mb: 2, '& li': { mb: 0.5, overflowWrap: 'anywhere' } }}
      >
        {one.items.map(({ title, ownerName, dueDate, isDone }, at) => (
          <li key={at}>
            {title}{' '}
            <Typography component="span" variant="body2" color="textSecondary">
              {[ownerName, dueDate, isDone && t.done].filter(Boolean).join(' · ')}
            </Typography>
          </li>
        ))}
      </Box>
    </Stack>
  ));
}

function Shown({ list }: { list: Summaries }): ReactNode {
  const [t, { setTitle }] = [useMessages(recordMessages), useRoute()];
  const [isPrinting, setPrinting] = useState(false);
  const title = list[0]?.title ?? '';
  useEffect(() => setTitle(title), [title, setTitle]);
  const copy = useAction(() =>
    copyText(location.href).then((isCopied) => isCopied && showMessage('success', t.copied)),
  );
  const actions = (
    <>
      <Button onClick={() => copy.run()}>{t.copyLink}</Button>
      <Button onClick={() => setPrinting(true)}>{t.print}</Button>
    </>
  );
  return (
    <Page title={title} actions={actions}>
      <Sheet list={list} />
      {isPrinting && (
        <Print onDone={() => setPrinting(false)}>
          <Typography variant="h1">{title}</Typography>
          <Sheet list={list} />
        </Print>
      )}
    </Page>
  );
}

export function Summary(): ReactNode {
  const wanted = { selectDate: useRouteParam('selectDate'), title: useRouteParam('title') };
  const query = useCall(getSummaries, wanted, { quiet: true, staleMs: 0 });
  return <Loaded query={query}>{({ list }) => <Shown list={list} />}</Loaded>;
}
