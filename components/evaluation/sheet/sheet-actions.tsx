import Button from '@mui/material/Button';
import { useState, type ReactNode } from 'react';
import { useConfirm } from '@/components/ui/confirm';
import { NoteDialog, type NoteDialogProps } from '@/components/ui/form/note-dialog';
import { useMessages } from '@/components/ui/locale';
import { useLinkTo } from '@/components/ui/route';
import { useAction } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { respond, returnSummary } from '@/lib/contract/evaluation';
import { excludeParticipant } from '@/lib/contract/evaluation-plans';
import { writePath } from '@/lib/contract/evaluation-words';
import { evaluationMessages } from '../messages';
import { useRefreshEvaluation, type Sheet } from '../parts';
import { ScoreDialog } from './dialogs';

const PRIMARY = { variant: 'contained', color: 'primary' } as const;

export function SheetActions(sheet: Sheet): ReactNode {
  const [t, linkTo, confirm, refresh] = [
    useMessages(evaluationMessages),
    useLinkTo(),
    useConfirm(),
    useRefreshEvaluation(),
  ];
  const [noting, setNoting] = useState<Omit<NoteDialogProps, 'onClose'>>();
  const [isAdjusting, setAdjusting] = useState(false);
  const { id, state } = sheet;
  const may = (action: Sheet['actions'][number]): boolean => sheet.actions.includes(action);
  const acknowledge = useAction(async () => {
    if (await confirm({ title: t.acknowledge, detail: t.acknowledgeDetail }))
      await api(respond, { id }).finally(refresh);
  });
  const noted = (
    title: string,
    call: typeof returnSummary | typeof respond,
    most: number,
    lead?: string,
  ): ReactNode => {
    const send = (note: string): Promise<unknown> =>
      api(call, { id, note }, { quiet: true }).then(refresh);
    return (
      <Button
        onClick={() => setNoting({ title, lead, most, send, label: t.reason, submitLabel: title })}
      >
        {title}
      </Button>
    );
  };
  return (
    <>
      {may('write') && (
        <Button {...PRIMARY} {...linkTo(writePath([sheet.planId], state !== 'due'))}>
          {state === 'due' ? t.write : t.revise}
        </Button>
      )}
      {may('respond') && (
        <>
          <Button {...PRIMARY} onClick={() => acknowledge.run()}>
            {t.acknowledge}
          </Button>
          {noted(t.appeal, respond, 2000, t.appealLead)}
        </>
      )}
      {may('return') && noted(t.sendBack, returnSummary, 1000)}
      {(may('calibrate') || may('answer')) && (
        <Button {...PRIMARY} onClick={() => setAdjusting(true)}>
          {may('answer') ? t.answerAppeal : t.calibrate}
        </Button>
      )}
      {may('exclude') && noted(t.exclude, excludeParticipant, 500)}
      {noting && <NoteDialog {...noting} onClose={() => setNoting(undefined)} />}
      {isAdjusting && (
        <ScoreDialog
          {...sheet}
          isAppeal={state === 'appealed'}
          score={sheet.result?.score}
          onClose={() => setAdjusting(false)}
        />
      )}
    </>
  );
}
