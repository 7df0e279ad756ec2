import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import { useState, type ReactNode } from 'react';
import { useConfirmDiscard } from '@/components/ui/confirm';
import { Dialog } from '@/components/ui/dialog';
import { Facts } from '@/components/ui/facts';
import { useMessages } from '@/components/ui/locale';
import { Loaded } from '@/components/ui/states';
import { Tag } from '@/components/ui/tag';
import { tint } from '@/components/ui/theme';
import { Time } from '@/components/ui/time';
import { useUnsavedWork } from '@/components/ui/unsaved';
import { FileList } from '@/components/ui/upload/file-list';
import { useAction, useCall } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import type { Read } from '@/lib/contract/call';
import {
  followSuggestion,
  getSuggestion,
  moderateSuggestion,
  type thread,
} from '@/lib/contract/suggestions';
import { suggestionMessages } from './messages';
import { Byline, META, StatusTag, useRefreshSuggestions, VoteButton } from './parts';
import { AuthorReply, HandlerReply } from './reply-forms';

type Thread = Read<typeof thread>;

const AS_TYPED = { whiteSpace: 'pre-wrap', overflowWrap: 'anywhere' };
const SHADES = {
  author: 'action.hover',
  handler: tint('primary', 0.06),
  note: tint('warning', 0.06),
};

function Replies({ replies }: Pick<Thread, 'replies'>): ReactNode {
  const t = useMessages(suggestionMessages);
  if (replies.length === 0) return null;
  return (
    <Box
      component="ol"
      aria-label={t.replies}
      sx={{ display: 'grid', gap: 1, m: 0, p: 0, listStyle: 'none' }}
    >
      {replies.map(({ id, kind, userName, content, status, createDate }) => (
        <Box key={id} component="li" sx={{ p: 1.5, borderRadius: 1, bgcolor: SHADES[kind] }}>
          <Box sx={META}>
            <Typography variant="body2" color="textPrimary" sx={{ fontWeight: 500 }}>
              {userName ?? t.author}
            </Typography>
            <Time value={createDate} />
            {kind === 'note' && <Tag tone="warning">{t.note}</Tag>}
            {status && <StatusTag status={status} />}
          </Box>
          {content && <Typography sx={{ ...AS_TYPED, mt: 0.5 }}>{content}</Typography>}
        </Box>
      ))}
    </Box>
  );
}

function Moderation({ id, visibility }: Thread): ReactNode {
  const t = useMessages(suggestionMessages);
  const refresh = useRefreshSuggestions();
  const decide = useAction((isPublic: boolean) =>
    api(moderateSuggestion, { id, isPublic }).finally(refresh),
  );
  return (
    <>
      {visibility !== 'public' && <Button onClick={() => decide.run(true)}>{t.publish}</Button>}
      {visibility !== 'withheld' && <Button onClick={() => decide.run(false)}>{t.withhold}</Button>}
    </>
  );
}

/** One suggestion, by its `id` or by an anonymous author's `receipt`. */
export function ThreadDialog({
  id = '',
  receipt,
  onClose,
}: {
  id?: string;
  receipt?: string;
  onClose: () => void;
}): ReactNode {
  const t = useMessages(suggestionMessages);
  const byId = useCall(getSuggestion, { id }, { enabled: !receipt, quiet: true });
  const byReceipt = useCall(
    followSuggestion,
    { receipt: receipt ?? '' },
    { enabled: Boolean(receipt), quiet: true, once: true },
  );
  const query = receipt ? byReceipt : byId;
  const confirmDiscard = useConfirmDiscard();
  const [hasDraft, setDraft] = useState(false);
  useUnsavedWork(hasDraft);
  const close = async (): Promise<void> => {
    if (!hasDraft || (await confirmDiscard())) onClose();
  };

  const { data } = query;
  const may = (action: Thread['actions'][number]): boolean =>
    Boolean(data?.actions.includes(action));
  const actions = data && (may('vote') || may('moderate')) && (
    <>
      {may('vote') && <VoteButton suggestion={data} />}
      {may('moderate') && <Moderation {...data} />}
    </>
  );
  const Reply = may('handle') ? HandlerReply : may('reply') && AuthorReply;
  return (
    <Dialog
      variant="side"
      width={600}
      title={data ? <span translate="no">{data.title}</span> : t.title}
      actions={actions}
      onClose={close}
    >
      <Loaded query={query}>
        {(shown) => (
          <>
            <Byline suggestion={shown} />
            <Typography sx={AS_TYPED}>{shown.content}</Typography>
            <Facts
              items={[
                [t.title, shown.boxName],
                [t.about, shown.aboutNames.join(', ')],
              ]}
            />
            <FileList label={t.attachments} files={shown.attachments} />
            <Replies replies={shown.replies} />
            {Reply && <Reply id={shown.id} receipt={receipt} onDraft={setDraft} />}
          </>
        )}
      </Loaded>
    </Dialog>
  );
}
