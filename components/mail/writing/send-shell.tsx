import EditOutlined from '@mui/icons-material/EditOutlined';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import type { ReactNode } from 'react';
import { useUser } from '@/components/ui/access';
import { useMessages } from '@/components/ui/locale';
import { PAGE_GUTTER, PageHeader } from '@/components/ui/page';
import { useLinkTo, useNavigate, useRouteParam } from '@/components/ui/route';
import { Tag } from '@/components/ui/tag';
import { useCall } from '@/components/ui/use-call';
import { newRequestKey } from '@/lib/client/request-key';
import { isFirstUser } from '@/lib/common/permissions';
import { countSentMail } from '@/lib/contract/mail-sending';
import { useMailbox } from '../queries';
import { useDrafts } from './drafts/draft-store';
import { writingMessages } from './messages';

type Part = 'write' | 'drafts' | 'sent' | 'template';

export function draftAddress(emailId: string, draftId: string): string {
  return `/send/${emailId}/write?${new URLSearchParams({ draftId })}`;
}

/** The way between a mailbox's sending screens, with its counts. */
export function SendLinks({ current }: { current: Part }): ReactNode {
  const t = useMessages(writingMessages);
  const emailId = useRouteParam('emailId');
  const linkTo = useLinkTo();
  const navigate = useNavigate();
  const maySetTemplate = isFirstUser(useUser().id);
  const sentCount = useCall(countSentMail, { emailId }, { quiet: true }).data;
  const draftCount = useDrafts(emailId).data?.length;

  const link = (part: Part, address: string, count?: number): ReactNode => (
    <Button
      variant="text"
      aria-current={part === current ? 'page' : undefined}
      {...linkTo(address)}
      sx={{ px: 1, fontWeight: 400, '&[aria-current]': { bgcolor: 'action.hover' } }}
    >
      {t[part]}
      {count !== undefined && (
        <>
          &nbsp;<Tag>{count}</Tag>
        </>
      )}
    </Button>
  );
  const write = { startIcon: <EditOutlined />, sx: { ml: 0.5 } };

  return (
    <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 0.5 }}>
      {link('drafts', `/send/${emailId}/drafts`, draftCount || undefined)}
      {link('sent', `/sendList/${emailId}`, sentCount)}
      {maySetTemplate && link('template', `/send/${emailId}/templateSet`)}
      {current === 'write' ? (
        <Button {...write} onClick={() => navigate(draftAddress(emailId, newRequestKey()))}>
          {t.writeAnother}
        </Button>
      ) : (
        <Button {...write} variant="contained" color="primary" {...linkTo(`/send/${emailId}`)}>
          {t.write}
        </Button>
      )}
    </Box>
  );
}

/** Headed like the sent list, so that the links stay in place from one screen to the next. */
export function SendPage(props: { title: string; current: Part; children: ReactNode }): ReactNode {
  const emailId = useRouteParam('emailId');
  const mailbox = useMailbox(({ id }) => id === emailId);
  return (
    <Box
      sx={{ flex: 1, display: 'flex', flexDirection: 'column', gap: 1.5, px: PAGE_GUTTER, pt: 2 }}
    >
      <PageHeader
        title={props.title}
        summary={mailbox?.emailName}
        actions={<SendLinks current={props.current} />}
      />
      {props.children}
    </Box>
  );
}
