import LockOutlined from '@mui/icons-material/LockOutlined';
import Button from '@mui/material/Button';
import { useEffect, useEffectEvent, useRef, useSyncExternalStore, type ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { EmptyState } from '@/components/ui/states';
import { externalMessages } from '../messages';
import { areCookiesWithheld, type Signal } from './host';
import { usePopup } from './use-popup';

let isWithheld: boolean | undefined;

function useCookiesWithheld(): boolean | undefined {
  return useSyncExternalStore(
    () => () => undefined,
    () => (isWithheld ??= areCookiesWithheld()),
    () => undefined,
  );
}

/** Where the frame gets no cookie, the mail is written in a window, whose signals are passed on. */
export function SignInPrompt(props: {
  onSignIn: () => void;
  tell: (signal: Signal) => void;
}): ReactNode {
  const t = useMessages(externalMessages);
  const needsWindow = useCookiesWithheld();
  const isSent = useRef(false);
  const writing = usePopup((signal) => {
    if (signal === 'clickOk') isSent.current = true;
    if (signal === 'clickOk' || signal === 'closeDialog') props.tell(signal);
    if (signal === 'closeDialog') isSent.current = false;
    else if (signal === 'closed' && isSent.current) props.tell('closeDialog');
  });

  const askForWindow = useEffectEvent(() => props.tell('needsWindow'));
  useEffect(() => {
    if (needsWindow) askForWindow();
  }, [needsWindow]);

  const openWindow = (): void => writing.open(window.location.href, { width: 920, height: 820 });
  const detail = writing.isOpen ? t.writingInWindow : t.cookieWithheld;
  return (
    <EmptyState
      icon={<LockOutlined />}
      title={t.signInTitle}
      detail={needsWindow ? detail : undefined}
      action={
        <Button
          variant="contained"
          color="primary"
          disabled={needsWindow === undefined}
          onClick={needsWindow ? openWindow : props.onSignIn}
        >
          {needsWindow ? t.signInInWindow : t.signIn}
        </Button>
      }
    />
  );
}
