import { useEffect, type ReactNode } from 'react';
import { useUser } from '@/components/ui/access';
import { useMessages } from '@/components/ui/locale';
import { Panels } from '@/components/ui/panel';
import { useNavigate, useRoute, useRouteParam } from '@/components/ui/route';
import { ViewTabs } from '@/components/ui/view-tabs';
import { staffMessages } from '../staff/messages';
import { History } from './history';
import { LeavingButtons } from './leaving-buttons';
import { RecordFrame } from './record-frame';
import { RecordHeader } from './record-header';
import { FilesPanel, RowsPanel, SectionPanel } from './record-panels';
import type { StaffRecord } from './sections';

function RecordView(props: {
  record: StaffRecord;
  tab?: string | null;
  onTab: (tab: string) => void;
}): ReactNode {
  const { record } = props;
  const t = useMessages(staffMessages);
  const { setTitle, params, query } = useRoute();
  const isNamed = Boolean(params.userId ?? query.get('userId'));
  useEffect(() => {
    if (isNamed) setTitle(record.name);
  }, [isNamed, record.name, setTitle]);

  const views = [
    { value: 'job', label: t.tabJob },
    ...(record.details
      ? [
          { value: 'personal', label: t.tabPersonal },
          { value: 'files', label: t.tabFiles },
        ]
      : []),
    { value: 'history', label: t.tabHistory },
  ];
  const tab = views.find(({ value }) => value === props.tab)?.value ?? 'job';
  return (
    <>
      <RecordHeader record={record}>
        <LeavingButtons record={record} />
      </RecordHeader>
      <ViewTabs value={tab} views={views} onChange={props.onTab} />
      {tab === 'job' && (
        <Panels>
          <SectionPanel record={record} section="job" />
          <SectionPanel record={record} section="contact" />
        </Panels>
      )}
      {tab === 'personal' && (
        <Panels>
          <SectionPanel record={record} section="identity" />
          <SectionPanel record={record} section="home" />
          <SectionPanel record={record} section="bank" />
          <RowsPanel record={record} field="education" />
          <RowsPanel record={record} field="children" />
        </Panels>
      )}
      {tab === 'files' && <FilesPanel record={record} />}
      {tab === 'history' && <History id={record.id} />}
    </>
  );
}

export function StaffDetail(): ReactNode {
  const { query, setQuery } = useRoute();
  return (
    <RecordFrame id={useRouteParam('userId')}>
      {(record) => (
        <RecordView record={record} tab={query.get('tab')} onTab={(tab) => setQuery({ tab })} />
      )}
    </RecordFrame>
  );
}

/** One's own record, or that of `?userId=`, with the tab in the path. */
export function StaffProfile(): ReactNode {
  const { params, query } = useRoute();
  const navigate = useNavigate();
  const ownId = useUser().id;
  const userId = query.get('userId');
  const search = userId ? `?${new URLSearchParams({ userId })}` : '';
  return (
    <RecordFrame id={userId ?? ownId}>
      {(record) => (
        <RecordView
          record={record}
          tab={params.tab}
          onTab={(tab) => navigate(`/organization/staff/profile/${tab}${search}`)}
        />
      )}
    </RecordFrame>
  );
}
