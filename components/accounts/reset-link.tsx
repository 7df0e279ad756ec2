import Button from '@mui/material/Button';
import OutlinedInput from '@mui/material/OutlinedInput';
import Typography from '@mui/material/Typography';
import { useState, type ReactNode } from 'react';
import { useConfirm } from '@/components/ui/confirm';
import { Dialog } from '@/components/ui/dialog';
import { useMessages } from '@/components/ui/locale';
import { useAction } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { copyText } from '@/lib/client/clipboard';
import { notify, showMessage } from '@/lib/client/notices';
import { issueResetLink } from '@/lib/contract/accounts';
import { accountMessages } from './messages';

interface Owner {
  id: string;
  name: string;
}

interface IssuedLink {
  name: string;
  link: string;
  expires: string;
}

function LinkDialog({
  name,
  link,
  expires,
  onClose,
}: IssuedLink & { onClose: () => void }): ReactNode {
  const t = useMessages(accountMessages);
  const copy = async (): Promise<void> => {
    if (await copyText(link)) showMessage('success', t.copied);
    else showMessage('error', t.copyFailed);
  };
  return (
    <Dialog
      title={t.linkTitle(name)}
      onClose={onClose}
      actions={
        <Button variant="contained" color="primary" autoFocus onClick={copy}>
          {t.copy}
        </Button>
      }
    >
      <Typography>{t.linkLead}</Typography>
      <OutlinedInput
        readOnly
        multiline
        value={link}
        onFocus={(event) => event.target.select()}
        inputProps={{ 'aria-label': t.resetLink }}
        sx={{ fontFamily: 'monospace', fontSize: 13, wordBreak: 'break-all' }}
      />
      <Typography variant="body2" color="textSecondary">
        {t.validUntil(expires)}
      </Typography>
    </Dialog>
  );
}

/** Makes a link that sets someone's password. `dialog` shows it when it could not be mailed. */
export function useResetLink(): { issue: (owner: Owner) => void; dialog: ReactNode } {
  const t = useMessages(accountMessages);
  const confirm = useConfirm();
  const [issued, setIssued] = useState<IssuedLink>();
  const { run } = useAction(async ({ id, name }: Owner) => {
    const question = { title: t.issueTitle(name), detail: t.issueDetail, action: t.issue };
    if (!(await confirm(question))) return;
    const { link, mailedTo = '', expires } = await api(issueResetLink, { id });
    if (link) setIssued({ name, link, expires });
    else notify('success', t.mailed(mailedTo), { detail: t.validUntil(expires) });
  });
  const dialog = issued && <LinkDialog {...issued} onClose={() => setIssued(undefined)} />;
  return { issue: run, dialog };
}
