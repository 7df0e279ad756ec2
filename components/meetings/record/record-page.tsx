import Button from '@mui/material/Button';
import { useEffect, useState, type ReactNode } from 'react';
import { useLocale, useMessages } from '@/components/ui/locale';
import { Page } from '@/components/ui/page';
import { useLinkTo, useNavigate, useRoute } from '@/components/ui/route';
import { Loaded } from '@/components/ui/states';
import { useCall } from '@/components/ui/use-call';
import { ViewTabs } from '@/components/ui/view-tabs';
import { getMeetingRecord } from '@/lib/contract/meeting-records';
import { RECORD_TABS, recordPath, summaryPath, type RecordTab } from '@/lib/contract/meeting-words';
import { meetingMessages } from '../messages';
import { MyMeetings } from '../my-meetings';
import { whenOf } from '../parts';
import { ShareDialog, type MeetingRecord } from './dialogs';
import { recordMessages } from './messages';
import { Items, Minutes, Recordings } from './tabs';

function Shown({ record, tab }: { record: MeetingRecord; tab: RecordTab }): ReactNode {
  const [t, words, { locale }] = [
    useMessages(recordMessages),
    useMessages(meetingMessages),
    useLocale(),
  ];
  const [{ setTitle }, navigate, linkTo] = [useRoute(), useNavigate(), useLinkTo()];
  const [isSharing, setSharing] = useState(false);
  const { id, title } = record;
  useEffect(() => setTitle(`${words.minutes} · ${title}`), [words, title, setTitle]);
  const actions = record.minutes && (
    <>
      <Button {...linkTo(summaryPath(record.startTime, title))}>{words.summary}</Button>
      {record.isOrganiser && <Button onClick={() => setSharing(true)}>{t.share}</Button>}
    </>
  );
  return (
    <Page
      title={title}
      lead={`${whenOf(record, locale)} · ${record.roomName}`}
      actions={actions}
      width={840}
    >
      <ViewTabs
        value={tab}
        views={RECORD_TABS.map((value) => ({ value, label: words[value] }))}
        onChange={(next) => navigate(recordPath(next as RecordTab, id))}
      />
      <div hidden={tab !== 'minutes'}>
        <Minutes {...record} />
      </div>
      {tab === 'actions' && <Items {...record} />}
      {tab === 'recordings' && <Recordings {...record} />}
      {isSharing && <ShareDialog record={record} onClose={() => setSharing(false)} />}
    </Page>
  );
}

function OneRecord({ id, tab }: { id: string; tab: RecordTab }): ReactNode {
  const query = useCall(getMeetingRecord, { id }, { quiet: true, once: true });
  return <Loaded query={query}>{(record) => <Shown record={record} tab={tab} />}</Loaded>;
}

export function RecordPage(): ReactNode {
  const { params, query } = useRoute();
  const [tab, id] = [
    RECORD_TABS.find((one) => one === params.tabsName) ?? 'minutes',
    query.get('id'),
  ];
  return id ? <OneRecord id={id} tab={tab} /> : <MyMeetings first={tab} />;
}
