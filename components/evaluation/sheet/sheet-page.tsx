import Alert from '@mui/material/Alert';
import Typography from '@mui/material/Typography';
import { useEffect, type ReactNode } from 'react';
import { ObjectivesOf } from '@/components/okr/public';
import { Facts } from '@/components/ui/facts';
import { useMessages } from '@/components/ui/locale';
import { Page } from '@/components/ui/page';
import { Panel } from '@/components/ui/panel';
import { useRoute, useRouteParam } from '@/components/ui/route';
import { Inline, Prose, Stack } from '@/components/ui/stack';
import { Loaded } from '@/components/ui/states';
import { Tag } from '@/components/ui/tag';
import { useCall } from '@/components/ui/use-call';
import { getSheets } from '@/lib/contract/evaluation';
import { evaluationMessages } from '../messages';
import { scoreText, SheetTag, type Sheet } from '../parts';
import { Marks, Reviewers, ScoreForm } from './panels';
import { SheetActions } from './sheet-actions';

function Result({ result, appeal, answer, note }: Sheet): ReactNode {
  const t = useMessages(evaluationMessages);
  return (
    <Panel title={t.result}>
      <Stack>
        {result && (
          <Inline>
            <Typography sx={{ fontSize: 32, fontWeight: 600, lineHeight: 1 }}>
              {result.grade}
            </Typography>
            <Typography sx={{ fontSize: 20 }}>{scoreText(result.score)}</Typography>
            {result.isCalibrated && <Tag>{t.calibrated}</Tag>}
          </Inline>
        )}
        {(appeal || note) && (
          <Facts
            items={[
              [t.note, note],
              [t.appeal, appeal],
              [t.answer, answer],
            ]}
          />
        )}
      </Stack>
    </Panel>
  );
}

function Shown(sheet: Sheet): ReactNode {
  const [t, { setTitle }] = [useMessages(evaluationMessages), useRoute()];
  const { userName, planName, firstDay, lastDay } = sheet;
  useEffect(() => setTitle(`${userName} · ${planName}`), [userName, planName, setTitle]);
  const aside = sheet.reviewers.length > 0 && <Reviewers {...sheet} />;
  return (
    <Page
      title={`${userName} · ${planName}`}
      summary={<SheetTag state={sheet.state} />}
      lead={[sheet.deptName, `${firstDay} – ${lastDay}`].filter(Boolean).join(' · ')}
      actions={<SheetActions {...sheet} />}
      width={aside ? 1100 : 840}
    >
      <Stack aside={aside}>
        {sheet.returnNote && <Alert severity="warning">{t.returned(sheet.returnNote)}</Alert>}
        {(sheet.result || sheet.note) && <Result {...sheet} />}
        <Panel title={t.summary}>
          <Prose text={sheet.summary} none={t.notIn} />
        </Panel>
        {sheet.outlook && (
          <Panel title={t.outlook}>
            <Prose text={sheet.outlook} />
          </Panel>
        )}
        <ObjectivesOf
          title={t.objectives}
          ownerId={sheet.userId}
          firstDay={firstDay}
          lastDay={lastDay}
        />
        {sheet.reviews.length > 0 && <Marks {...sheet} />}
        {sheet.actions.includes('score') && <ScoreForm {...sheet} />}
      </Stack>
    </Page>
  );
}

export function SheetPage(): ReactNode {
  const wanted = {
    planIds: useRouteParam('planIds'),
    userId: useRoute().query.get('userId') ?? undefined,
  };
  const query = useCall(getSheets, wanted, { quiet: true, staleMs: 0 });
  return (
    <Loaded query={query}>
      {({ list }) => list.map((sheet) => <Shown key={sheet.id} {...sheet} />)}
    </Loaded>
  );
}
