import AssignmentOutlined from '@mui/icons-material/AssignmentOutlined';
import type { ReactNode } from 'react';
import { ListPage } from '@/components/ui/list/list-page';
import { useList } from '@/components/ui/list/use-list';
import { useLocale, useMessages } from '@/components/ui/locale';
import { useNavigate, useRouteParam } from '@/components/ui/route';
import { listToReview } from '@/lib/contract/evaluation';
import { RATER_NAMES, sheetPath } from '@/lib/contract/evaluation-words';
import { evaluationMessages } from './messages';
import { scoreText, SheetTag } from './parts';

export function ToReview(): ReactNode {
  const [t, { locale }, navigate, planIds] = [
    useMessages(evaluationMessages),
    useLocale(),
    useNavigate(),
    useRouteParam('planIds'),
  ];
  const list = useList(listToReview, {
    filters: [{ kind: 'search', name: 'keyword', label: t.search }],
    request: ({ page, limit }) => ({ planIds, page, limit }),
  });
  const open = ({ planId, userId }: { planId: string; userId: string }): void =>
    navigate(sheetPath(planId, userId));
  return (
    <ListPage
      title={t.reviewing}
      list={list}
      onOpen={open}
      empty={{ icon: <AssignmentOutlined />, title: t.nobodyToScore }}
      rowActions={{
        width: 100,
        of: (row) => [
          {
            label: row.mayScore && row.ownScore === null ? t.goScore : t.open,
            run: () => open(row),
          },
        ],
      }}
      columns={[
        { key: 'userName', label: t.person, width: 120 },
        { key: 'deptName', label: t.department, width: 140, muted: true },
        { key: 'planName', label: t.plan, width: 180, grow: 1, muted: true },
        {
          key: 'rater',
          label: t.myPart,
          width: 150,
          render: ({ rater }) => RATER_NAMES[rater][locale],
        },
        {
          key: 'state',
          label: t.state,
          width: 140,
          render: ({ state }) => <SheetTag state={state} />,
        },
        {
          key: 'ownScore',
          label: t.myScore,
          width: 100,
          render: ({ ownScore }) => scoreText(ownScore),
        },
      ]}
    />
  );
}
