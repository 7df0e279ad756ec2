import { useUser } from '@/components/ui/access';
import { useConfirm } from '@/components/ui/confirm';
import { useMessages } from '@/components/ui/locale';
import { useNavigate, useRoute } from '@/components/ui/route';
import { useAction, useCall, useRefresh, type Action } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { isOffered } from '@/lib/client/availability';
import { showMessage } from '@/lib/client/notices';
import { isFirstUser } from '@/lib/common/permissions';
import { countUnread, getConversation, listReceivedMail, markMailRead } from '@/lib/contract/mail';
import {
  DELETED_KEPT_DAYS,
  deleteMail,
  deleteMails,
  listDeletedMail,
  restoreMails,
} from '@/lib/contract/mail-deleting';
import { checkMaySend } from '@/lib/contract/mail-sending';
import type { Mailbox } from '../queries';
import { readingMessages } from './messages';

export const INBOX_CALLS = [listReceivedMail, countUnread, getConversation, listDeletedMail];

type Answer = (id: string, type: 'reply' | 'replyAll' | 'forward') => void;

/** Each is there only for someone who may do it. */
export interface MailActions {
  answer?: Answer;
  mark?: Action<[ids: string[], isRead: 0 | 1, then: () => void]>;
  remove?: Action<[ids: string[], then: () => void]>;
}

export function useMailActions(tableName: string, mailbox?: Mailbox): MailActions {
  const t = useMessages(readingMessages);
  const user = useUser();
  const confirm = useConfirm();
  const refresh = useRefresh();
  const navigate = useNavigate();
  const { setQuery } = useRoute();
  const maySend = useCall(
    checkMaySend,
    { id: mailbox?.id ?? '' },
    { enabled: mailbox?.authorSendData === '1', quiet: true, staleMs: 60_000 },
  ).isSuccess;

  const answer: Answer = (id, type) => {
    setQuery({ id: undefined });
    navigate(`/send/${mailbox?.id}/write?${new URLSearchParams({ id, tableName, type })}`);
  };

  const mark = useAction(async (ids: string[], isRead: 0 | 1, then: () => void) => {
    await api(markMailRead, { ids: ids.join(), tableName, isRead });
    then();
    await refresh(...INBOX_CALLS);
  });

  const remove = useAction(async (ids: string[], then: () => void) => {
    const [only] = ids.length === 1 ? ids : [];
    const title = only ? t.deleteOneTitle : t.deleteTitle(ids.length);
    const detail = isOffered(restoreMails) ? t.deleteDetail(DELETED_KEPT_DAYS) : undefined;
    if (!(await confirm({ title, detail, action: t.delete, danger: true }))) return;
    await (only
      ? api(deleteMail, { id: only, tableName })
      : api(deleteMails, { ids: ids.join(), tableName }));
    showMessage('success', t.done);
    then();
    await refresh(...INBOX_CALLS);
  });

  return {
    answer: maySend && mailbox?.authorSendData === '1' ? answer : undefined,
    mark: isOffered(markMailRead) ? mark : undefined,
    remove: isFirstUser(user.id) ? remove : undefined,
  };
}
