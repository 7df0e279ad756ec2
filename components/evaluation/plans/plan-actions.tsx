import Button from '@mui/material/Button';
import { useState, type ReactNode } from 'react';
import { useConfirm } from '@/components/ui/confirm';
import { useMessages } from '@/components/ui/locale';
import { uiMessages } from '@/components/ui/messages';
import { onDemand } from '@/components/ui/on-demand';
import { useRoute } from '@/components/ui/route';
import { useAction } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import { deletePlan, movePlan, remindPlan } from '@/lib/contract/evaluation-plans';
import {
  PLAN_STATES,
  PLANS_PATH,
  takesScores,
  type PlanState,
} from '@/lib/contract/evaluation-words';
import { useRefreshEvaluation } from '../parts';
import type { Plan } from './dialogs';
import { planMessages } from './messages';

const DIALOGS = {
  edit: onDemand(async () => (await import('./dialogs')).PlanDialog),
  dates: onDemand(async () => (await import('./dialogs')).DatesDialog),
  add: onDemand(async () => (await import('./dialogs')).AddPersonDialog),
};

export function PlanActions({ plan }: { plan: Plan }): ReactNode {
  const [t, ui, { close }, confirm, refresh] = [
    useMessages(planMessages),
    useMessages(uiMessages),
    useRoute(),
    useConfirm(),
    useRefreshEvaluation(),
  ];
  const [opened, setOpened] = useState<keyof typeof DIALOGS>();
  const Opened = opened && DIALOGS[opened];
  const { id, version, state } = plan;
  const stage = (steps: number): PlanState =>
    PLAN_STATES[PLAN_STATES.indexOf(state) + steps] ?? state;
  const [title, detail] = {
    draft: [t.toOpen, t.toOpenDetail(plan.total)],
    open: [t.toReviewing, t.toReviewingDetail],
    reviewing: [t.toCalibrating, t.toCalibratingDetail],
    calibrating: [t.toPublished, t.toPublishedDetail],
    published: [t.toClosed, t.toClosedDetail],
    closed: [],
  }[state];

  const move = useAction(async (steps: number) => {
    if (steps < 0 || (await confirm({ title: title ?? '', detail, action: title })))
      await api(movePlan, { id, version, state: stage(steps) }).finally(refresh);
  });
  const remind = useAction(async () =>
    showMessage('success', t.reminded((await api(remindPlan, { id })).count)),
  );
  const remove = useAction(async () => {
    if (!(await confirm({ title: ui.remove(plan.name), action: t.remove, danger: true }))) return;
    await api(deletePlan, { id });
    close(PLANS_PATH);
    await refresh();
  });

  return (
    <>
      {state === 'draft' && (
        <>
          <Button onClick={() => setOpened('edit')}>{ui.edit}</Button>
          <Button color="error" onClick={() => remove.run()}>
            {t.remove}
          </Button>
        </>
      )}
      {takesScores(state) && (
        <>
          <Button onClick={() => setOpened('add')}>{t.addPerson}</Button>
          <Button onClick={() => setOpened('dates')}>{t.dates}</Button>
        </>
      )}
      {(takesScores(state) || state === 'published') && (
        <Button onClick={() => remind.run()}>{t.remind}</Button>
      )}
      {(state === 'reviewing' || state === 'calibrating') && (
        <Button onClick={() => move.run(-1)}>{t.back}</Button>
      )}
      {title && (
        <Button
          variant="contained"
          color="primary"
          loading={move.isRunning}
          onClick={() => move.run(1)}
        >
          {title}
        </Button>
      )}
      {Opened && <Opened plan={plan} onClose={() => setOpened(undefined)} />}
    </>
  );
}
