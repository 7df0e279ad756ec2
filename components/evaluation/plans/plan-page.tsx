import PeopleOutlined from '@mui/icons-material/PeopleOutlined';
import Alert from '@mui/material/Alert';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import { useEffect, useState, type ReactNode } from 'react';
import { Chart } from '@/components/ui/chart/chart';
import { Facts } from '@/components/ui/facts';
import { ListPage } from '@/components/ui/list/list-page';
import { useList } from '@/components/ui/list/use-list';
import { useLocale, useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { Panels } from '@/components/ui/panel';
import { Progress } from '@/components/ui/progress';
import { useNavigate, useRoute, useRouteParam } from '@/components/ui/route';
import { StageBar } from '@/components/ui/stage-bar';
import { Loaded } from '@/components/ui/states';
import { Tag } from '@/components/ui/tag';
import { useCall } from '@/components/ui/use-call';
import { exportParticipants, getPlan, listParticipants } from '@/lib/contract/evaluation-plans';
import {
  PLAN_STATE_NAMES,
  PLAN_STATES,
  RATER_NAMES,
  RATERS,
  SHEET_STATE_NAMES,
  SHEET_STATES,
  sheetPath,
  takesScores,
} from '@/lib/contract/evaluation-words';
import { evaluationMessages } from '../messages';
import { scoreText, SheetTag } from '../parts';
import type { Adjusted } from '../sheet/dialogs';
import type { Plan } from './dialogs';
import { planMessages } from './messages';
import { PlanActions } from './plan-actions';

const ScoreDialog = onDemand(async () => (await import('../sheet/dialogs')).ScoreDialog);

function Overview(plan: Plan): ReactNode {
  const [t, { locale }, { setQuery }] = [useMessages(planMessages), useLocale(), useRoute()];
  const { state, spread, total } = plan;
  const bar = (key: 'written' | 'scored' | 'settled'): [string, ReactNode] => [
    t[key],
    state !== 'draft' && (
      <Progress
        key={key}
        label={t[key]}
        percent={(plan[key] * 100) / (total || 1)}
        text={`${plan[key]}/${total}`}
      />
    ),
  ];
  const alert = (text: string, filter: string): ReactNode => (
    <Alert
      severity="warning"
      action={
        <Button size="small" onClick={() => setQuery({ state: filter, page: undefined })}>
          {t.show}
        </Button>
      }
    >
      {text}
    </Alert>
  );
  const weights = RATERS.filter((rater) => plan.weights[rater] > 0).map(
    (rater) => `${RATER_NAMES[rater][locale]} ${plan.weights[rater]}%`,
  );
  const series = [
    { label: t.asScored, tone: 'info', values: spread.map(({ scored }) => scored) },
    { label: t.final, tone: 'primary', values: spread.map(({ final }) => final) },
    { label: t.expected, tone: 'success', values: spread.map(({ expected }) => expected) },
  ] as const;
  return (
    <>
      <StageBar
        label={t.stage}
        stages={PLAN_STATES.slice(0, -1).map((one, at) => [
          PLAN_STATE_NAMES[one][locale],
          at < PLAN_STATES.indexOf(state),
        ])}
      />
      <Panels>
        <Box sx={{ alignSelf: 'center' }}>
          <Facts
            isRoomy
            items={[
              [t.period, `${plan.firstDay} – ${plan.lastDay}`],
              [t.rule, [plan.ruleName, ...weights].join(' · ')],
              [t.summaryDue, plan.summaryDue],
              [t.reviewDue, plan.reviewDue],
              bar('written'),
              bar(state === 'published' || state === 'closed' ? 'settled' : 'scored'),
            ]}
          />
        </Box>
        {plan.scored > 0 && (
          <Chart
            kind="bars"
            label={`${t.spread}: ${spread.map(({ grade, final }) => `${grade} ${final}`).join(', ')}`}
            height={160}
            categories={spread.map(({ grade, from }) => `${grade} ≥${from}`)}
            series={series.filter(({ values }) => values.some(Boolean))}
          />
        )}
      </Panels>
      {plan.unassigned > 0 &&
        takesScores(state) &&
        alert(t.unassigned(plan.unassigned), 'unassigned')}
      {plan.appeals > 0 && alert(t.appeals(plan.appeals), 'appealed')}
    </>
  );
}

function Shown({ plan, onRefresh }: { plan: Plan; onRefresh: () => Promise<unknown> }): ReactNode {
  const [t, words, { locale }] = [
    useMessages(planMessages),
    useMessages(evaluationMessages),
    useLocale(),
  ];
  const [{ setTitle }, navigate] = [useRoute(), useNavigate()];
  const [adjusted, setAdjusted] = useState<Adjusted>();
  useEffect(() => setTitle(plan.name), [plan.name, setTitle]);
  const states = [
    ...SHEET_STATES.map((value) => ({ value, label: SHEET_STATE_NAMES[value][locale] })),
    { value: 'unassigned', label: t.noReviewer },
    { value: 'unscored', label: t.noScore },
  ];
  const list = useList(listParticipants, {
    request: ({ page, limit }) => ({ planId: plan.id, page, limit }),
    filters: [
      { kind: 'search', name: 'keyword', label: words.search },
      { kind: 'select', name: 'state', label: words.state, options: states },
      {
        kind: 'select',
        name: 'grade',
        label: t.grade,
        options: plan.spread.map(({ grade }) => ({ value: grade, label: grade })),
      },
    ],
  });
  return (
    <>
      <ListPage
        title={plan.name}
        summary={t.people(plan.total)}
        list={list}
        banner={<Overview {...plan} />}
        actions={<PlanActions plan={plan} />}
        exportCall={plan.state === 'draft' ? undefined : exportParticipants}
        onRefresh={onRefresh}
        empty={{ icon: <PeopleOutlined />, title: t.notLaunched }}
        onOpen={({ userId }) => navigate(sheetPath(plan.id, userId))}
        rowActions={
          plan.state === 'calibrating'
            ? {
                width: 110,
                of: (row) =>
                  row.isOwn || row.state === 'excluded'
                    ? []
                    : [
                        {
                          label: words.calibrate,
                          run: () =>
                            setAdjusted({ ...row, score: row.finalScore, isAppeal: false }),
                        },
                      ],
              }
            : undefined
        }
        columns={[
          { key: 'userName', label: words.person, width: 110 },
          { key: 'deptName', label: words.department, width: 140, muted: true },
          {
            key: 'state',
            label: words.state,
            width: 140,
            render: ({ state }) => <SheetTag state={state} />,
          },
          {
            key: 'reviews',
            label: t.reviews,
            width: 120,
            render: (row) =>
              row.isUnassigned ? (
                <Tag tone="error">{t.noReviewer}</Tag>
              ) : (
                `${row.reviewsDone}/${row.reviews}`
              ),
          },
          {
            key: 'score',
            label: words.score,
            width: 80,
            muted: true,
            render: (row) => scoreText(row.score),
          },
          {
            key: 'finalScore',
            label: words.finalScore,
            width: 100,
            render: (row) => scoreText(row.finalScore),
          },
          { key: 'grade', label: t.grade, width: 80 },
          { key: 'note', label: words.note, width: 140, grow: 1, muted: true },
        ]}
      />
      {adjusted && <ScoreDialog {...adjusted} onClose={() => setAdjusted(undefined)} />}
    </>
  );
}

export function PlanPage(): ReactNode {
  const query = useCall(getPlan, { id: useRouteParam('planId') }, { quiet: true, staleMs: 0 });
  return <Loaded query={query}>{(plan) => <Shown plan={plan} onRefresh={query.refetch} />}</Loaded>;
}
