import PersonSearchOutlined from '@mui/icons-material/PersonSearchOutlined';
import Box from '@mui/material/Box';
import { useState, type ReactNode } from 'react';
import { AddButton } from '@/components/ui/add-button';
import { FilterBar } from '@/components/ui/list/filter-bar';
import { ListPage } from '@/components/ui/list/list-page';
import { readListState } from '@/components/ui/list/list-state';
import { ListTabs } from '@/components/ui/list/list-tabs';
import type { Filter } from '@/components/ui/list/types';
import { useList } from '@/components/ui/list/use-list';
import { useLocale, useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { PAGE_GUTTER, PageHeader } from '@/components/ui/page';
import { useNavigate, useRoute } from '@/components/ui/route';
import { Loaded } from '@/components/ui/states';
import { Time } from '@/components/ui/time';
import { useCall } from '@/components/ui/use-call';
import { candidatePath, STAGE_NAMES, STAGES } from '@/lib/contract/interview-words';
import { getBoard, listCandidates } from '@/lib/contract/interviews';
import { listOpeningOptions } from '@/lib/contract/openings';
import { Board } from './board/board';
import { interviewMessages } from './messages';
import { StageTag } from './parts';

const CandidateDialog = onDemand(async () => (await import('./candidate-dialog')).CandidateDialog);

const POLL_MS = 60_000;

interface ViewProps {
  filters: Filter<'keyword' | 'openingId'>[];
  tabs: ReactNode;
  actions: ReactNode;
}

function BoardView({ filters, tabs, actions }: ViewProps): ReactNode {
  const t = useMessages(interviewMessages);
  const request = readListState(useRoute().query, filters).filters;
  const board = useCall(getBoard, request, { keepPrevious: true, withPage: true, pollMs: POLL_MS });
  return (
    <Box
      sx={{ flex: 1, display: 'flex', flexDirection: 'column', gap: 1.5, px: PAGE_GUTTER, py: 2 }}
    >
      <PageHeader title={t.candidates} actions={actions} />
      {tabs}
      <FilterBar filters={filters}>{null}</FilterBar>
      <Loaded query={board}>{({ columns }) => <Board columns={columns} />}</Loaded>
    </Box>
  );
}

function ListView({ filters, tabs, actions }: ViewProps): ReactNode {
  const [t, { locale }, navigate] = [useMessages(interviewMessages), useLocale(), useNavigate()];
  const options = STAGES.map((value) => ({ value, label: STAGE_NAMES[value][locale] }));
  const list = useList(listCandidates, {
    filters: [...filters, { kind: 'select', name: 'stage', label: t.stage, options }],
    pollMs: POLL_MS,
  });
  return (
    <ListPage
      title={t.candidates}
      list={list}
      banner={tabs}
      actions={actions}
      empty={{ icon: <PersonSearchOutlined />, title: t.none, detail: t.noneDetail }}
      onOpen={({ id }) => navigate(candidatePath(id))}
      columns={[
        { key: 'name', label: t.name, width: 110, grow: 1 },
        { key: 'openingTitle', label: t.opening, width: 140, grow: 2 },
        {
          key: 'stage',
          label: t.stage,
          width: 120,
          render: ({ stage }) => <StageTag stage={stage} />,
        },
        {
          key: 'nextRound',
          label: t.nextRound,
          width: 150,
          render: ({ nextRound }) => nextRound?.slice(0, 16),
        },
        { key: 'source', label: t.source, width: 120, grow: 1, muted: true },
        {
          key: 'createDate',
          label: t.added,
          width: 110,
          muted: true,
          render: ({ createDate }) => <Time value={createDate} />,
        },
      ]}
    />
  );
}

export function Candidates(): ReactNode {
  const [t, { query, setQuery }, navigate] = [
    useMessages(interviewMessages),
    useRoute(),
    useNavigate(),
  ];
  const [isAdding, setAdding] = useState(false);
  const openings = useCall(listOpeningOptions, {}, { withPage: true }).data?.list ?? [];
  const view = query.get('view') === 'all' ? 'all' : 'board';
  const View = view === 'all' ? ListView : BoardView;
  const options = openings.map(({ id, title, isOpen }) => ({
    value: id,
    label: isOpen ? title : t.closedOpening(title),
  }));
  return (
    <>
      <View
        filters={[
          { kind: 'search', name: 'keyword', label: t.search },
          { kind: 'select', name: 'openingId', label: t.openings, anyLabel: t.anyOpening, options },
        ]}
        tabs={
          <ListTabs
            value={view}
            views={(['board', 'all'] as const).map((value) => ({ value, label: t[value] }))}
            onChange={(next) => setQuery({ view: next, page: undefined, stage: undefined })}
          />
        }
        actions={<AddButton onClick={() => setAdding(true)}>{t.add}</AddButton>}
      />
      {isAdding && (
        <CandidateDialog
          openingId={openings.find(({ id, isOpen }) => isOpen && id === query.get('openingId'))?.id}
          onSaved={(id) => navigate(candidatePath(id))}
          onClose={() => setAdding(false)}
        />
      )}
    </>
  );
}
