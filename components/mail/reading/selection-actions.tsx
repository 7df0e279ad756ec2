import Button from '@mui/material/Button';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import type { ReceivedRow } from '../queries';
import { readingMessages } from './messages';
import type { MailActions } from './use-mail-actions';

interface SelectionActionsProps extends MailActions {
  rows: ReceivedRow[];
  untick: () => void;
}

export function SelectionActions({ rows, untick, mark, remove }: SelectionActionsProps): ReactNode {
  const t = useMessages(readingMessages);
  const ids = rows.map(({ id }) => id);
  const hasUnread = rows.some(({ isRead }) => !isRead);
  return (
    <>
      {mark && (
        <Button loading={mark.isRunning} onClick={() => mark.run(ids, hasUnread ? 1 : 0, untick)}>
          {hasUnread ? t.markRead : t.markUnread}
        </Button>
      )}
      {remove && (
        <Button color="error" onClick={() => remove.run(ids, untick)}>
          {t.delete}
        </Button>
      )}
    </>
  );
}
