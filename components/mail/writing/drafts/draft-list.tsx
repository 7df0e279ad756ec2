import DeleteOutlined from '@mui/icons-material/DeleteOutlined';
import DraftsOutlined from '@mui/icons-material/DraftsOutlined';
import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useUser } from '@/components/ui/access';
import { useConfirm } from '@/components/ui/confirm';
import { IconAction } from '@/components/ui/icon-action';
import { useMessages } from '@/components/ui/locale';
import { AppLink, useRouteParam } from '@/components/ui/route';
import { EmptyState, Loaded } from '@/components/ui/states';
import { Tag } from '@/components/ui/tag';
import { BORDER } from '@/components/ui/theme';
import { Time } from '@/components/ui/time';
import { useAction } from '@/components/ui/use-call';
import { writingMessages } from '../messages';
import { draftAddress, SendPage } from '../send-shell';
import { openDrafts, removeDraft, useDrafts, useRefreshDrafts, type DraftRow } from './draft-store';

const list = {
  m: 0,
  p: 0,
  borderTop: BORDER,
  '& li': {
    position: 'relative',
    display: 'flex',
    alignItems: 'center',
    gap: 1.5,
    px: 1,
    py: 1,
    borderBottom: BORDER,
    '&:hover': { bgcolor: 'action.hover' },
  },
  // The whole row opens the draft.
  '& a::after': { content: '""', position: 'absolute', inset: 0 },
};

function Row({ emailId, draft }: { emailId: string; draft: DraftRow }): ReactNode {
  const t = useMessages(writingMessages);
  const userId = useUser().id;
  const confirm = useConfirm();
  const refresh = useRefreshDrafts();
  const subject = draft.subject || t.noSubject;
  const remove = useAction(async () => {
    const question = { title: t.deleteDraftTitle, detail: subject, action: t.delete, danger: true };
    if (!(await confirm(question))) return;
    await removeDraft({ userId, emailId, key: draft.key });
    await refresh();
  });
  return (
    <li>
      <Box sx={{ flex: 1, minWidth: 0 }}>
        <AppLink
          noWrap
          underline="none"
          color="textPrimary"
          to={openDrafts.get(draft.key) ?? draftAddress(emailId, draft.key)}
          sx={{ display: 'block', fontWeight: 500 }}
        >
          {subject}
        </AppLink>
        <Typography noWrap variant="body2" color="textSecondary">
          {draft.toPerson.replaceAll(';', '; ') || t.noRecipientYet}
        </Typography>
      </Box>
      {draft.isInBrowser && <Tag tone="warning">{t.onlyInBrowser}</Tag>}
      <Typography variant="body2" color="textSecondary">
        <Time value={draft.updateTime} />
      </Typography>
      <IconAction translate="no" label={t.deleteDraft(subject)} onClick={() => remove.run()}>
        <DeleteOutlined />
      </IconAction>
    </li>
  );
}

export function DraftList(): ReactNode {
  const t = useMessages(writingMessages);
  const emailId = useRouteParam('emailId');
  return (
    <SendPage title={t.drafts} current="drafts">
      <Loaded query={useDrafts(emailId)}>
        {(drafts) =>
          drafts.length === 0 ? (
            <EmptyState icon={<DraftsOutlined />} title={t.noDrafts} detail={t.noDraftsDetail} />
          ) : (
            <Box component="ul" aria-label={t.drafts} sx={list}>
              {drafts.map((draft) => (
                <Row key={draft.key} emailId={emailId} draft={draft} />
              ))}
            </Box>
          )
        }
      </Loaded>
    </SendPage>
  );
}
