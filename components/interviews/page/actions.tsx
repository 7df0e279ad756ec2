import ExpandMore from '@mui/icons-material/ExpandMore';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Divider from '@mui/material/Divider';
import Menu from '@mui/material/Menu';
import MenuItem from '@mui/material/MenuItem';
import { useState, type ReactNode } from 'react';
import { useConfirm } from '@/components/ui/confirm';
import { useLocale, useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { useRoute } from '@/components/ui/route';
import { useAction, useRefresh } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { STAGE_NAMES, stagesAfter, takesRounds } from '@/lib/contract/interview-words';
import { deleteCandidate, getBoard, listCandidates } from '@/lib/contract/interviews';
import { interviewMessages } from '../messages';
import type { Detail } from '../parts';
import type { Steps } from '../steps/use-steps';

const CandidateDialog = onDemand(async () => (await import('../candidate-dialog')).CandidateDialog);

const NEXT_STEP = { variant: 'contained', color: 'primary' } as const;

export interface PartProps {
  candidate: Detail;
  steps: Steps;
}

export function Actions({ candidate, steps }: PartProps): ReactNode {
  const [t, { locale }, { close }] = [useMessages(interviewMessages), useLocale(), useRoute()];
  const [confirm, refresh] = [useConfirm(), useRefresh()];
  const [anchor, setAnchor] = useState<HTMLElement>();
  const [edited, setEdited] = useState<Detail>();
  const { id, name, stage, recruiting } = candidate;
  const next = stagesAfter(stage);

  const remove = useAction(async () => {
    if (
      !(await confirm({
        title: t.removeTitle(name),
        detail: t.removeDetail,
        action: t.remove,
        danger: true,
      }))
    )
      return;
    await api(deleteCandidate, { id });
    void refresh(getBoard, listCandidates);
    close('/job/candidates');
  });
  const item = (label: string, run: () => void): ReactNode => (
    <MenuItem
      key={label}
      onClick={() => {
        setAnchor(undefined);
        run();
      }}
    >
      {label}
    </MenuItem>
  );

  return (
    <Box sx={{ display: 'flex', flexWrap: 'wrap', gap: 1 }}>
      {next.includes('accepted') && (
        <Button {...NEXT_STEP} onClick={() => steps.move(candidate, 'accepted')}>
          {t.accept}
        </Button>
      )}
      {takesRounds(stage) && (
        <Button
          {...(stage !== 'offered' && NEXT_STEP)}
          onClick={() => steps.open({ kind: 'round', candidate })}
        >
          {t.arrange}
        </Button>
      )}
      {next.includes('offered') && (
        <Button onClick={() => steps.open({ kind: 'offered', candidate })}>{t.makeOffer}</Button>
      )}
      {stage === 'rejected' && recruiting?.email && (
        <Button onClick={() => steps.write(id, { templateType: 'refusal' })}>
          {t.writeRefusal}
        </Button>
      )}
      <Button onClick={() => setEdited(candidate)}>{t.edit}</Button>
      <Button
        aria-haspopup="menu"
        endIcon={<ExpandMore />}
        onClick={({ currentTarget }) => setAnchor(currentTarget)}
      >
        {t.more}
      </Button>
      <Menu open={Boolean(anchor)} anchorEl={anchor} onClose={() => setAnchor(undefined)}>
        {next
          .filter((one) => one !== 'offered' && one !== 'accepted')
          .map((one) => item(t.moveTo(STAGE_NAMES[one][locale]), () => steps.move(candidate, one)))}
        {next.length > 0 && <Divider />}
        {item(t.writeOther, () => steps.write(id, { templateType: 'general' }))}
        {!recruiting?.entry && item(t.remove, () => remove.run())}
      </Menu>
      {edited && <CandidateDialog candidate={edited} onClose={() => setEdited(undefined)} />}
    </Box>
  );
}
