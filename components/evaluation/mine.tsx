import AssignmentOutlined from '@mui/icons-material/AssignmentOutlined';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { OwnProbations } from '@/components/probation/public';
import { useMessages } from '@/components/ui/locale';
import { Page } from '@/components/ui/page';
import { Panel } from '@/components/ui/panel';
import { useLinkTo } from '@/components/ui/route';
import { Stack } from '@/components/ui/stack';
import { EmptyState, Loaded } from '@/components/ui/states';
import { BORDER } from '@/components/ui/theme';
import { useCall } from '@/components/ui/use-call';
import type { ReplyOf } from '@/lib/contract/call';
import { listMyEvaluations } from '@/lib/contract/evaluation';
import {
  EVALUATION_LIMITS,
  sheetPath,
  takesScores,
  toReviewPath,
  writePath,
} from '@/lib/contract/evaluation-words';
import { evaluationMessages } from './messages';
import { PlanTag, scoreText, SheetTag } from './parts';

type Mine = ReplyOf<typeof listMyEvaluations>;

function Line(props: {
  name: string;
  detail: string;
  tag: ReactNode;
  action: string;
  to: string;
  isDue: boolean;
}): ReactNode {
  const linkTo = useLinkTo();
  return (
    <Box
      component="li"
      sx={{ display: 'flex', alignItems: 'center', gap: 1.5, py: 1, borderTop: BORDER }}
    >
      <Box sx={{ flex: 1, minWidth: 0, overflowWrap: 'anywhere' }}>
        {props.name} {props.tag}
        <Typography variant="body2" color="textSecondary">
          {props.detail}
        </Typography>
      </Box>
      <Button
        {...linkTo(props.to)}
        {...(props.isDue && { variant: 'contained', color: 'primary' })}
      >
        {props.action}
      </Button>
    </Box>
  );
}

function Own({ own }: Mine): ReactNode {
  const [t, linkTo] = [useMessages(evaluationMessages), useLinkTo()];
  const dueIds = own
    .filter(({ state, actions }) => state === 'due' && actions.includes('write'))
    .map(({ planId }) => planId);
  const together = dueIds.length > 1 && (
    <Button size="small" {...linkTo(writePath(dueIds.slice(0, EVALUATION_LIMITS.plansAtOnce)))}>
      {t.writeAll}
    </Button>
  );
  return (
    <Panel title={t.own} actions={together}>
      <Box component="ul" sx={{ m: 0, p: 0 }}>
        {own.map(({ planId, planName, planState, summaryDue, state, result, actions }) => {
          const [isToWrite, isToAnswer] = [
            actions.includes('write') && state !== 'submitted',
            actions.includes('respond'),
          ];
          const waiting = planState === 'open' ? t.dueBy(summaryDue) : t.hiddenUntil;
          return (
            <Line
              key={planId}
              name={planName}
              tag={<SheetTag state={state} />}
              detail={result ? `${result.grade} · ${scoreText(result.score)}` : waiting}
              isDue={isToWrite || isToAnswer}
              action={isToWrite ? t.write : isToAnswer ? t.respondNow : t.open}
              to={isToWrite ? writePath([planId], state === 'returned') : sheetPath(planId)}
            />
          );
        })}
      </Box>
    </Panel>
  );
}

function Reviewing({ reviewing }: Mine): ReactNode {
  const t = useMessages(evaluationMessages);
  return (
    <Panel title={t.reviewing}>
      <Box component="ul" sx={{ m: 0, p: 0 }}>
        {reviewing.map(({ planId, planName, planState, reviewDue, total, done, ready }) => (
          <Line
            key={planId}
            name={planName}
            tag={<PlanTag state={planState} />}
            detail={[t.scoredOf(done, total), takesScores(planState) && t.dueBy(reviewDue)]
              .filter(Boolean)
              .join(' · ')}
            isDue={ready > 0}
            action={ready > 0 ? `${t.goScore} (${ready})` : t.open}
            to={toReviewPath(planId)}
          />
        ))}
      </Box>
    </Panel>
  );
}

export function MyEvaluation(): ReactNode {
  const t = useMessages(evaluationMessages);
  const query = useCall(listMyEvaluations, {}, { withPage: true });
  return (
    <Page title={t.mine} width={840}>
      <Stack>
        <OwnProbations />
        <Loaded query={query}>
          {(mine) => (
            <>
              {mine.own.length > 0 && <Own {...mine} />}
              {mine.reviewing.length > 0 && <Reviewing {...mine} />}
              {mine.own.length + mine.reviewing.length === 0 && (
                <EmptyState icon={<AssignmentOutlined />} title={t.none} detail={t.noneDetail} />
              )}
            </>
          )}
        </Loaded>
      </Stack>
    </Page>
  );
}
