import ContentCopy from '@mui/icons-material/ContentCopy';
import DeleteOutlined from '@mui/icons-material/DeleteOutlined';
import ExpandLess from '@mui/icons-material/ExpandLess';
import ExpandMore from '@mui/icons-material/ExpandMore';
import FileDownloadOutlined from '@mui/icons-material/FileDownloadOutlined';
import MarkEmailUnreadOutlined from '@mui/icons-material/MarkEmailUnreadOutlined';
import Reply from '@mui/icons-material/Reply';
import ReplyAll from '@mui/icons-material/ReplyAll';
import Shortcut from '@mui/icons-material/Shortcut';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import type { ReactNode } from 'react';
import { IconAction } from '@/components/ui/icon-action';
import { useMessages } from '@/components/ui/locale';
import { useAction } from '@/components/ui/use-call';
import { isOffered } from '@/lib/client/availability';
import { copyText } from '@/lib/client/clipboard';
import { download } from '@/lib/client/download';
import { showMessage } from '@/lib/client/notices';
import { downloadMail } from '@/lib/contract/mail';
import type { ReceivedRow } from '../queries';
import { readingMessages } from './messages';
import type { MailActions } from './use-mail-actions';
import type { Neighbours } from './use-neighbours';

interface DetailActionsProps extends MailActions, Neighbours {
  mail: ReceivedRow;
  tableName: string;
  ownAddress?: string;
  onClose: () => void;
}

/** Whether a reply to all would reach anyone that a reply would not. */
function hasOtherRecipients(mail: ReceivedRow, ownAddress = ''): boolean {
  const known = ['', ownAddress.toLowerCase(), mail.fromUserAddr.toLowerCase()];
  const recipients = `${mail.toPerson};${mail.ccPerson}`.toLowerCase().split(/\s*;\s*/);
  return recipients.some((address) => !known.includes(address));
}

export function DetailActions(props: DetailActionsProps): ReactNode {
  const { mail, tableName, answer, mark, remove, previous, next, onClose } = props;
  const { id } = mail;
  const t = useMessages(readingMessages);
  const save = useAction(() =>
    download(downloadMail, { id, tableName }, { fallbackName: 'message.eml' }),
  );
  const copy = async (): Promise<void> => {
    if (await copyText(mail.fromUserAddr)) showMessage('success', t.copied);
    else showMessage('error', t.copyFailed);
  };

  return (
    <>
      {answer && (
        <>
          <Button
            variant="contained"
            color="primary"
            startIcon={<Reply />}
            aria-keyshortcuts="R"
            title={`${t.reply} (R)`}
            onClick={() => answer(id, 'reply')}
          >
            {t.reply}
          </Button>
          {hasOtherRecipients(mail, props.ownAddress) && (
            <Button startIcon={<ReplyAll />} onClick={() => answer(id, 'replyAll')}>
              {t.replyAll}
            </Button>
          )}
          <Button startIcon={<Shortcut />} onClick={() => answer(id, 'forward')}>
            {t.forward}
          </Button>
        </>
      )}
      <Button startIcon={<ContentCopy />} disabled={!mail.fromUserAddr} onClick={copy}>
        {t.copyAddress}
      </Button>
      <Box sx={{ display: 'flex', alignItems: 'center', gap: 0.5, ml: 'auto' }}>
        {mark && (
          <IconAction label={t.markUnread} onClick={() => mark.run([id], 0, onClose)}>
            <MarkEmailUnreadOutlined />
          </IconAction>
        )}
        {isOffered(downloadMail) && (
          <IconAction label={t.downloadEml} onClick={() => save.run()}>
            <FileDownloadOutlined />
          </IconAction>
        )}
        {remove && (
          <IconAction label={t.delete} onClick={() => remove.run([id], onClose)}>
            <DeleteOutlined />
          </IconAction>
        )}
        <IconAction label={t.previousMail} disabled={!previous} onClick={previous}>
          <ExpandLess />
        </IconAction>
        <IconAction label={t.nextMail} disabled={!next} onClick={next}>
          <ExpandMore />
        </IconAction>
      </Box>
    </>
  );
}
