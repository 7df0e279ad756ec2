import EventOutlined from '@mui/icons-material/EventOutlined';
import type { ReactNode } from 'react';
import { AddButton } from '@/components/ui/add-button';
import { ListPage } from '@/components/ui/list/list-page';
import { ListTabs } from '@/components/ui/list/list-tabs';
import { useList } from '@/components/ui/list/use-list';
import { useLocale, useMessages } from '@/components/ui/locale';
import { useLinkTo, useNavigate, useRoute } from '@/components/ui/route';
import { listMyActionItems } from '@/lib/contract/meeting-records';
import {
  meetingPath,
  ratingPath,
  RECORD_TABS,
  recordPath,
  TIMELINE_PATH,
} from '@/lib/contract/meeting-words';
import { listMyMeetings } from '@/lib/contract/meetings';
import { meetingMessages } from './messages';
import { POLL_MS, StateTag, whenOf } from './parts';
import { Due, ItemTick } from './record/item-parts';
import { recordMessages } from './record/messages';

const VIEWS = ['ahead', 'past', ...RECORD_TABS] as const;
type View = (typeof VIEWS)[number];

interface Heading {
  title: string;
  banner: ReactNode;
  actions: ReactNode;
}

function Meetings({ view, ...heading }: Heading & { view: Exclude<View, 'actions'> }): ReactNode {
  const [t, { locale }, navigate] = [useMessages(meetingMessages), useLocale(), useNavigate()];
  const list = useList(listMyMeetings, {
    filters: [{ kind: 'search', name: 'keyword', label: t.search }],
    request: ({ page, limit }) => ({ view, page, limit }),
    pollMs: POLL_MS,
  });
  const replies = { none: t.noReply, accepted: t.accepted, declined: t.declined };
  return (
    <ListPage
      {...heading}
      list={list}
      empty={{ icon: <EventOutlined />, title: t.none, detail: t.noneDetail }}
      onOpen={({ id }) =>
        navigate(view === 'ahead' || view === 'past' ? meetingPath(id) : recordPath(view, id))
      }
      rowActions={
        view === 'past'
          ? {
              width: 110,
              of: ({ id, actions }) =>
                actions.includes('rate')
                  ? [{ label: t.rate, run: () => navigate(ratingPath(id)) }]
                  : [],
            }
          : undefined
      }
      columns={[
        { key: 'title', label: t.title, width: 180, grow: 1 },
        { key: 'startTime', label: t.time, width: 230, render: (row) => whenOf(row, locale) },
        { key: 'roomName', label: t.room, width: 120 },
        { key: 'organiserName', label: t.organiser, width: 110, muted: true },
        {
          key: 'state',
          label: t.state,
          width: 150,
          render: ({ state }) => <StateTag state={state} />,
        },
        {
          key: 'reply',
          label: t.myReply,
          width: 110,
          muted: true,
          render: ({ reply }) => replies[reply ?? 'none'],
        },
      ]}
    />
  );
}

function Items(heading: Heading): ReactNode {
  const t = useMessages(recordMessages);
  const list = useList(listMyActionItems, {
    filters: [{ kind: 'search', name: 'keyword', label: t.searchItems }],
  });
  return (
    <ListPage
      {...heading}
      list={list}
      empty={{ icon: <EventOutlined />, title: t.noOwnItems }}
      columns={[
        {
          key: 'title',
          label: t.item,
          width: 240,
          grow: 2,
          render: (item) => <ItemTick item={item} />,
        },
        { key: 'meetingTitle', label: t.fromMeeting, width: 160, grow: 1, muted: true },
        { key: 'dueDate', label: t.due, width: 140, render: (item) => <Due item={item} /> },
      ]}
    />
  );
}

export function MyMeetings({ first = 'ahead' }: { first?: View }): ReactNode {
  const [t, { query }, linkTo] = [useMessages(meetingMessages), useRoute(), useLinkTo()];
  const view = VIEWS.find((one) => one === query.get('view')) ?? first;
  const heading = {
    title: t.mine,
    banner: <ListTabs value={view} views={VIEWS.map((value) => ({ value, label: t[value] }))} />,
    actions: <AddButton {...linkTo(TIMELINE_PATH)}>{t.book}</AddButton>,
  };
  return view === 'actions' ? <Items {...heading} /> : <Meetings {...heading} view={view} />;
}
