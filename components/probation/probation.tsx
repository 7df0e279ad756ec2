import BadgeOutlined from '@mui/icons-material/BadgeOutlined';
import { useState, type ReactNode } from 'react';
import { useMayCall } from '@/components/ui/access';
import { ListPage } from '@/components/ui/list/list-page';
import { ListTabs } from '@/components/ui/list/list-tabs';
import { useList } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { Page } from '@/components/ui/page';
import { useNavigate, useRoute } from '@/components/ui/route';
import { EmptyState } from '@/components/ui/states';
import { Tag } from '@/components/ui/tag';
import { useAction } from '@/components/ui/use-call';
import { useToday } from '@/components/ui/use-today';
import { api } from '@/lib/client/api';
import type { Read } from '@/lib/contract/call';
import {
  listProbations,
  openProbation,
  probationPath,
  type probationRow,
} from '@/lib/contract/probation';
import { probationMessages } from './messages';
import { OwnProbations } from './own-probations';
import { StateTag, useRefreshProbations } from './parts';

const OpenDialog = onDemand(async () => (await import('./open-dialog')).OpenDialog);
const ReviewPage = onDemand(async () => (await import('./review-page')).ReviewPage);

type Row = Read<typeof probationRow>;

function ProbationList(): ReactNode {
  const [t, { query }, navigate] = [useMessages(probationMessages), useRoute(), useNavigate()];
  const [today, refresh] = [useToday(), useRefreshProbations()];
  const [undated, setUndated] = useState<Row>();
  const view = query.get('view') === 'ended' ? 'ended' : 'current';
  const list = useList(listProbations, {
    filters: [{ kind: 'search', name: 'keyword', label: t.search }],
    request: ({ page, limit }) => ({ view, page, limit }) as const,
  });
  const open = async (userId: string, endDate?: string): Promise<void> => {
    const { id } = await api(
      openProbation,
      { userId, endDate },
      { quiet: endDate !== undefined },
    ).finally(refresh);
    navigate(probationPath(id));
  };
  const openNow = useAction(async (row: Row) => (row.endDate ? open(row.id) : setUndated(row)));
  const endOf = ({ endDate, state }: Row): ReactNode => (
    <>
      {endDate ?? t.endUnknown}{' '}
      {endDate && endDate < today && (state === 'open' || state === 'pending') && (
        <Tag tone="error">{t.overdue}</Tag>
      )}
    </>
  );
  return (
    <>
      <ListPage
        title={t.title}
        list={list}
        empty={{ icon: <BadgeOutlined />, title: t.none, detail: t.noneDetail }}
        banner={
          <ListTabs
            value={view}
            views={(['current', 'ended'] as const).map((value) => ({ value, label: t[value] }))}
          />
        }
        onOpen={({ reviewId }) => reviewId && navigate(probationPath(reviewId))}
        rowActions={{
          width: 180,
          of: (row) => {
            if (!row.reviewId) return [{ label: t.openNow, run: () => openNow.run(row) }];
            if (row.state !== 'open') return [];
            return [
              { label: t.assess, run: () => navigate(probationPath(row.reviewId ?? '')) },
              ...(row.isEndAgreed ? [] : [{ label: t.changeEnd, run: () => setUndated(row) }]),
            ];
          },
        }}
        columns={[
          { key: 'userName', label: t.person, width: 110 },
          { key: 'deptName', label: t.department, width: 120, grow: 1, muted: true },
          { key: 'hireDate', label: t.hireDate, width: 115, muted: true },
          { key: 'endDate', label: t.endDate, width: 200, render: endOf },
          {
            key: 'state',
            label: t.state,
            width: 140,
            render: ({ state }) => <StateTag state={state} />,
          },
          { key: 'effectiveDate', label: t.effectiveDate, width: 140 },
        ]}
      />
      {undated && (
        <OpenDialog
          name={undated.userName}
          open={(endDate) => open(undated.id, endDate)}
          onClose={() => setUndated(undefined)}
        />
      )}
    </>
  );
}

/** The approval centre names a review by its request, as `from`. */
export function Probation(): ReactNode {
  const [t, { params, query }, mayList] = [
    useMessages(probationMessages),
    useRoute(),
    useMayCall()(listProbations),
  ];
  const requestId = query.get('from') ?? undefined;
  if (params.id || requestId) return <ReviewPage id={params.id} requestId={requestId} />;
  if (mayList) return <ProbationList />;
  return (
    <Page title={t.title}>
      <OwnProbations
        otherwise={<EmptyState icon={<BadgeOutlined />} title={t.noneOwn} detail={t.noneDetail} />}
      />
    </Page>
  );
}
