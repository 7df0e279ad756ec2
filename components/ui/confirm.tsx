import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import { createContext, use, useCallback, useState, type ReactNode } from 'react';
import { Dialog } from './dialog';
import { useMessages } from './locale';
import { uiMessages } from './messages';

export interface Question {
  title: string;
  detail?: string;
  /** The verb on the button that agrees. */
  action?: string;
  /** Something is lost by agreeing: the button is red, and Enter cancels. */
  danger?: boolean;
}

type Confirm = (question: Question) => Promise<boolean>;

const ConfirmContext = createContext<Confirm | undefined>(undefined);

export function ConfirmProvider({ children }: { children: ReactNode }): ReactNode {
  const t = useMessages(uiMessages);
  const [asked, setAsked] = useState<Question & { resolve: (agreed: boolean) => void }>();
  const confirm = useCallback<Confirm>(
    (question) => new Promise((resolve) => setAsked({ ...question, resolve })),
    [],
  );
  const answer = (agreed: boolean): void => {
    asked?.resolve(agreed);
    setAsked(undefined);
  };

  return (
    <ConfirmContext value={confirm}>
      {children}
      {asked && (
        <Dialog
          variant="prompt"
          width={420}
          title={asked.title}
          onClose={() => answer(false)}
          actions={
            <>
              <Button autoFocus={asked.danger} onClick={() => answer(false)}>
                {t.cancel}
              </Button>
              <Button
                autoFocus={!asked.danger}
                variant="contained"
                color={asked.danger ? 'error' : 'primary'}
                onClick={() => answer(true)}
              >
                {asked.action ?? t.confirm}
              </Button>
            </>
          }
        >
          <Typography color="textSecondary">{asked.detail}</Typography>
        </Dialog>
      )}
    </ConfirmContext>
  );
}

/** Asks a question and resolves to whether the user agreed. */
export function useConfirm(): Confirm {
  const confirm = use(ConfirmContext);
  if (!confirm) throw new Error('useConfirm needs a ConfirmProvider');
  return confirm;
}

export function useConfirmDiscard(): () => Promise<boolean> {
  const t = useMessages(uiMessages);
  const confirm = useConfirm();
  return () =>
    confirm({ title: t.discardTitle, detail: t.discardDetail, action: t.discard, danger: true });
}
