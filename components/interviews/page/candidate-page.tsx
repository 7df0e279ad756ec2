import Alert from '@mui/material/Alert';
import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import { useEffect, type ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { Page } from '@/components/ui/page';
import { Panel } from '@/components/ui/panel';
import { useRoute } from '@/components/ui/route';
import { Loaded } from '@/components/ui/states';
import { useCall } from '@/components/ui/use-call';
import { getCandidate } from '@/lib/contract/interviews';
import { interviewMessages } from '../messages';
import { MyInterviews } from '../my-interviews';
import { Repeats, StageTag, type Detail } from '../parts';
import { useSteps } from '../steps/use-steps';
import { Actions } from './actions';
import { Cv } from './cv';
import { Details, Log, Offer } from './recruiting';
import { Rounds } from './rounds';

const STACK = {
  display: 'grid',
  gridTemplateColumns: 'minmax(0, 1fr)',
  gap: 2,
  alignItems: 'start',
};
const COLUMNS = {
  ...STACK,
  gridTemplateColumns: { xs: 'minmax(0, 1fr)', md: 'minmax(0, 5fr) minmax(0, 6fr)' },
};
/** On a phone the CV comes between these and the log. */
const BESIDE_CV = { ...STACK, display: { xs: 'contents', md: 'grid' } };

function Shown({ candidate }: { candidate: Detail }): ReactNode {
  const [t, { setTitle }, steps] = [useMessages(interviewMessages), useRoute(), useSteps()];
  const { name, openingTitle, openingDescription, stage, recruiting } = candidate;
  useEffect(() => setTitle(name), [name, setTitle]);
  const summary = (
    <>
      {openingTitle} <StageTag stage={stage} />
    </>
  );
  return (
    <Page title={name} summary={summary} width={1280}>
      <Box sx={STACK}>
        {recruiting && <Actions candidate={candidate} steps={steps} />}
        {recruiting?.deleteDay && <Alert severity="info">{t.goesOn(recruiting.deleteDay)}</Alert>}
        <Repeats list={recruiting?.repeats ?? []} />
        <Box sx={COLUMNS}>
          <Box sx={BESIDE_CV}>
            <Offer candidate={candidate} steps={steps} />
            <Rounds candidate={candidate} steps={steps} />
            {recruiting && <Details {...recruiting} />}
            {openingDescription && (
              <Panel title={t.description}>
                <Typography
                  variant="body2"
                  sx={{ whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' }}
                >
                  {openingDescription}
                </Typography>
              </Panel>
            )}
            {recruiting && (
              <Box sx={{ order: 1 }}>
                <Log {...recruiting} />
              </Box>
            )}
          </Box>
          <Box sx={{ position: { md: 'sticky' }, top: 16 }}>
            <Cv files={candidate.files} />
          </Box>
        </Box>
      </Box>
      {steps.dialog}
    </Page>
  );
}

function Candidate({ id }: { id: string }): ReactNode {
  const query = useCall(getCandidate, { id }, { quiet: true, staleMs: 0, pollMs: 60_000 });
  return <Loaded query={query}>{(candidate) => <Shown candidate={candidate} />}</Loaded>;
}

export function CandidatePage(): ReactNode {
  const id = useRoute().query.get('id');
  return id ? <Candidate id={id} /> : <MyInterviews />;
}
