import { useState, type ReactNode } from 'react';
import { ExternalMailDialog } from '@/components/external-mail/public';
import { useConfirm } from '@/components/ui/confirm';
import { useLocale, useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { useAction } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import {
  candidateReference,
  roundReference,
  STAGE_NAMES,
  type Stage,
} from '@/lib/contract/interview-words';
import { acceptOffer, getCandidate, moveCandidate } from '@/lib/contract/interviews';
import { interviewMessages } from '../messages';
import { useRefreshCandidates, type Card } from '../parts';
import type { Letter, Step } from './step';

const StepDialog = onDemand(async () => (await import('./step-dialog')).StepDialog);

type Moved = Pick<Card, 'id' | 'version' | 'name'>;

export interface Steps {
  /** At once, or after the dialog that the stage needs. */
  move: (candidate: Moved, stage: Stage) => void;
  open: (step: Step) => void;
  write: (candidateId: string, letter: Letter) => void;
  /** Render it anywhere. */
  dialog: ReactNode;
}

/** What a recruiter does with a candidate, from the board or from their page. */
export function useSteps(): Steps {
  const [t, { locale }] = [useMessages(interviewMessages), useLocale()];
  const [confirm, refresh] = [useConfirm(), useRefreshCandidates()];
  const [step, setStep] = useState<Step>();
  const [mail, setMail] = useState<Letter & { candidateId: string }>();

  const moving = useAction(async ({ id, version, name }: Moved, stage: Stage) => {
    if (stage === 'offered' || stage === 'rejected' || stage === 'withdrawn')
      return setStep({ kind: stage, candidate: await api(getCandidate, { id }) });
    if (stage === 'accepted') {
      if (
        !(await confirm({ title: t.acceptTitle(name), detail: t.acceptDetail, action: t.accept }))
      )
        return;
      await api(acceptOffer, { id, version }).finally(refresh);
      showMessage('success', t.invited);
    } else if (stage !== 'hired') {
      await api(moveCandidate, { id, version, stage }).finally(refresh);
      showMessage('success', t.moved(name, STAGE_NAMES[stage][locale]));
    }
  });
  const finish = async (writing: Promise<Letter | undefined>): Promise<void> => {
    const letter = await writing.finally(refresh);
    if (letter && step) setMail({ ...letter, candidateId: step.candidate.id });
    setStep(undefined);
  };

  return {
    move: moving.run,
    open: setStep,
    write: (candidateId, letter) => setMail({ ...letter, candidateId }),
    dialog: (
      <>
        {step && <StepDialog step={step} finish={finish} onClose={() => setStep(undefined)} />}
        {mail && (
          <ExternalMailDialog
            templateType={mail.templateType}
            interviewerId={candidateReference(mail.candidateId)}
            id={mail.roundId && roundReference(mail.roundId)}
            onClickOk={() => void refresh()}
            onCloseDialog={() => setMail(undefined)}
          />
        )}
      </>
    ),
  };
}
