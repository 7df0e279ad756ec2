import AssignmentOutlined from '@mui/icons-material/AssignmentOutlined';
import { useState, type ReactNode } from 'react';
import { AddButton } from '@/components/ui/add-button';
import { ListPage } from '@/components/ui/list/list-page';
import { useList } from '@/components/ui/list/use-list';
import { useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { Progress } from '@/components/ui/progress';
import { useNavigate } from '@/components/ui/route';
import { listPlans } from '@/lib/contract/evaluation-plans';
import { planPath } from '@/lib/contract/evaluation-words';
import { PlanTag } from '../parts';
import { planMessages } from './messages';

const PlanDialog = onDemand(async () => (await import('./dialogs')).PlanDialog);

export function PlanList(): ReactNode {
  const [t, navigate] = [useMessages(planMessages), useNavigate()];
  const list = useList(listPlans, {
    filters: [{ kind: 'search', name: 'keyword', label: t.search }],
  });
  const [isAdding, setAdding] = useState(false);
  return (
    <>
      <ListPage
        title={t.title}
        list={list}
        empty={{ icon: <AssignmentOutlined />, title: t.none }}
        onOpen={({ id }) => navigate(planPath(id))}
        actions={<AddButton onClick={() => setAdding(true)}>{t.add}</AddButton>}
        columns={[
          { key: 'name', label: t.name, width: 180, grow: 1 },
          {
            key: 'state',
            label: t.stage,
            width: 120,
            render: ({ state }) => <PlanTag state={state} />,
          },
          {
            key: 'firstDay',
            label: t.period,
            width: 210,
            muted: true,
            render: (plan) => `${plan.firstDay} – ${plan.lastDay}`,
          },
          ...(['written', 'scored'] as const).map((key) => ({
            key,
            label: t[key],
            width: 170,
            render: (plan: Record<typeof key | 'total', number>) => (
              <Progress
                label={t[key]}
                percent={(plan[key] * 100) / (plan.total || 1)}
                text={`${plan[key]}/${plan.total}`}
              />
            ),
          })),
          { key: 'reviewDue', label: t.reviewDue, width: 120, muted: true },
        ]}
      />
      {isAdding && <PlanDialog onClose={() => setAdding(false)} />}
    </>
  );
}
