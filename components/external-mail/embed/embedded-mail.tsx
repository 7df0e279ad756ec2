'use client';

import CheckCircleOutlined from '@mui/icons-material/CheckCircleOutlined';
import Close from '@mui/icons-material/Close';
import MailOutlined from '@mui/icons-material/MailOutlined';
import Alert from '@mui/material/Alert';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import IconButton from '@mui/material/IconButton';
import Typography from '@mui/material/Typography';
import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { UserContext, type User } from '@/components/ui/access';
import { useConfirmDiscard } from '@/components/ui/confirm';
import { useMessages } from '@/components/ui/locale';
import { PRODUCT_NAME } from '@/components/ui/logo';
import { uiMessages } from '@/components/ui/messages';
import { PAGE_GUTTER } from '@/components/ui/page';
import { EmptyState } from '@/components/ui/states';
import { BORDER } from '@/components/ui/theme';
import { UnsavedContext } from '@/components/ui/unsaved';
import { api } from '@/lib/client/api';
import { recordVisit } from '@/lib/contract/visits';
import { ExternalMail } from '../external-mail';
import { externalMessages } from '../messages';
import { parametersIn } from '../parameters';
import { isFramed, tellHost, type Signal } from './host';
import { SignInPrompt } from './sign-in-prompt';
import { useEmbedSession } from './use-embed-session';

/** Long enough to read that the mail went, before the host takes the page away. */
const LINGER_MS = 1200;

const COLUMN = { display: 'flex', flexDirection: 'column' };
const SIDES = { px: { xs: PAGE_GUTTER.xs, sm: 'max(20px, 50% - 450px)' } };

export interface EmbeddedMailProps {
  user: User | undefined;
  search: string;
  /** It is in another page's frame or window, rather than opened by its address. */
  isEmbedded: boolean;
  hostOrigins: string[];
}

/** The external-mail screen as a page of its own. */
export function EmbeddedMail(props: EmbeddedMailProps): ReactNode {
  const { isEmbedded, hostOrigins } = props;
  const t = useMessages(externalMessages);
  const ui = useMessages(uiMessages);
  const confirmDiscard = useConfirmDiscard();
  const session = useEmbedSession(props.user);
  const query = new URLSearchParams(props.search);
  const [marks] = useState(() => new Set<object>());
  const [end, setEnd] = useState<{ isSent: boolean; closeAfterMs?: number }>();

  const tell = (signal: Signal): void => {
    const isForEveryHost = signal === 'clickOk' || signal === 'closeDialog';
    if (isEmbedded && (isForEveryHost || query.has('script'))) tellHost(signal, hostOrigins);
  };
  const announce = useEffectEvent(tell);
  useEffect(() => announce('ready'), []);

  const loginName = session.user?.loginName;
  const logVisit = useEffectEvent(() => {
    const visit = { loginName, menuName: t.write, sysName: PRODUCT_NAME };
    const clickUrl = location.origin + location.pathname;
    api(recordVisit, { ...visit, clickUrl }, { quiet: true }).catch(() => undefined);
  });
  useEffect(() => {
    if (loginName) logVisit();
  }, [loginName]);

  // An effect, so that the form has gone and no longer warns of unsaved work.
  useEffect(() => {
    if (!isEmbedded || end?.closeAfterMs === undefined) return;
    const timer = setTimeout(() => {
      announce('closeDialog');
      if (!isFramed()) window.close();
    }, end.closeAfterMs);
    return () => clearTimeout(timer);
  }, [end, isEmbedded]);

  const close = async (): Promise<void> => {
    if (marks.size > 0 && !(await confirmDiscard())) return;
    setEnd({ isSent: end?.isSent ?? false, closeAfterMs: 0 });
  };

  const content = (): ReactNode => {
    if (!session.user) return <SignInPrompt onSignIn={session.signIn} tell={tell} />;
    if (end) {
      return (
        <EmptyState
          icon={end.isSent ? <CheckCircleOutlined color="success" /> : <MailOutlined />}
          title={end.isSent ? t.sent : t.closed}
          action={<Button onClick={() => setEnd(undefined)}>{t.writeAnother}</Button>}
        />
      );
    }
    return (
      <UserContext value={session.user}>
        <UnsavedContext value={marks}>
          <ExternalMail
            parameters={parametersIn(query)}
            onSent={({ reachedAll }) => {
              tell('clickOk');
              setEnd({ isSent: true, closeAfterMs: reachedAll ? LINGER_MS : undefined });
            }}
          />
        </UnsavedContext>
      </UserContext>
    );
  };

  return (
    <Box sx={{ ...COLUMN, height: '100dvh', bgcolor: 'background.paper' }}>
      <title>{`${t.write} - ${PRODUCT_NAME}`}</title>
      <Box
        component="header"
        sx={{
          ...SIDES,
          display: 'flex',
          alignItems: 'center',
          minHeight: 52,
          borderBottom: BORDER,
        }}
      >
        <Typography variant="h2" component="h1" sx={{ flex: 1 }}>
          {t.write}
        </Typography>
        {isEmbedded && (
          <IconButton aria-label={ui.close} onClick={close}>
            <Close />
          </IconButton>
        )}
      </Box>
      {session.user && !session.isSignedIn && (
        <Alert
          severity="warning"
          sx={{ borderRadius: 0, alignItems: 'center' }}
          action={<Button onClick={session.signIn}>{t.signIn}</Button>}
        >
          {t.signInAgain}
        </Alert>
      )}
      <Box component="main" sx={{ ...COLUMN, ...SIDES, flex: 1, py: 2, overflow: 'auto' }}>
        {content()}
      </Box>
    </Box>
  );
}
