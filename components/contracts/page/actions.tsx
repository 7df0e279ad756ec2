import ExpandMore from '@mui/icons-material/ExpandMore';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Menu from '@mui/material/Menu';
import MenuItem from '@mui/material/MenuItem';
import { useState, type ReactNode } from 'react';
import { useConfirm } from '@/components/ui/confirm';
import { useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { useNavigate, useRoute } from '@/components/ui/route';
import { useAction, useRefresh } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import { BASE_PATH } from '@/lib/common/paths';
import { SIGN_PAGE_PATH } from '@/lib/contract/contract-signing';
import {
  deleteContract,
  resendContract,
  sealContract,
  type ContractAction,
} from '@/lib/contract/contracts';
import { listUses } from '@/lib/contract/seals';
import { contractMessages } from '../messages';
import { pathOfDraft, useRefreshContracts, type Detail } from '../parts';

const ActionDialog = onDemand(async () => (await import('./dialogs')).ActionDialog);

const LEADING: ContractAction[] = ['submit', 'sign', 'seal'];
const IN_VIEW = 3;

export function Actions({ detail }: { detail: Detail }): ReactNode {
  const [t, confirm, navigate, { close }] = [
    useMessages(contractMessages),
    useConfirm(),
    useNavigate(),
    useRoute(),
  ];
  const [refresh, refreshCalls] = [useRefreshContracts(), useRefresh()];
  const [dialog, setDialog] = useState<ContractAction>();
  const [anchor, setAnchor] = useState<HTMLElement>();
  const { id, kind, actions, asking } = detail;

  const direct: Partial<Record<ContractAction, () => unknown>> = {
    sign: () => window.location.assign(`${BASE_PATH}${SIGN_PAGE_PATH}?id=${id}`),
    edit: () => navigate(pathOfDraft({ id })),
    change: () => navigate(pathOfDraft({ kind: 'amendment', parentId: id })),
    renew: () => navigate(pathOfDraft({ kind, parentId: id })),
    async seal() {
      if (
        !(await confirm({ title: t.seal, detail: t.sealDetail(detail.sealName), action: t.seal }))
      )
        return;
      await api(sealContract, { id }).finally(refresh);
      await refreshCalls(listUses);
    },
    async resend() {
      await api(resendContract, { id }).finally(refresh);
      showMessage('success', t.resent);
    },
    async delete() {
      if (!(await confirm({ title: t.deleteTitle, action: t.delete, danger: true }))) return;
      await api(deleteContract, { id });
      close();
      void refresh();
    },
  };
  const act = useAction(async (action: ContractAction) => {
    setAnchor(undefined);
    await (direct[action] ?? (() => setDialog(action)))();
  });
  const count = actions.length > IN_VIEW + 1 ? IN_VIEW : actions.length;

  return (
    <Box sx={{ display: 'flex', flexWrap: 'wrap', gap: 1, '&:empty': { display: 'none' } }}>
      {actions.slice(0, count).map((action) => (
        <Button
          key={action}
          {...(LEADING.includes(action) && { variant: 'contained', color: 'primary' })}
          loading={action === 'seal' && act.isRunning}
          disabled={action === 'submit' && Boolean(asking?.faults.length)}
          onClick={() => act.run(action)}
        >
          {t[action]}
        </Button>
      ))}
      {count < actions.length && (
        <Button
          aria-haspopup="menu"
          endIcon={<ExpandMore />}
          onClick={({ currentTarget }) => setAnchor(currentTarget)}
        >
          {t.more}
        </Button>
      )}
      {anchor && (
        <Menu open anchorEl={anchor} onClose={() => setAnchor(undefined)}>
          {actions.slice(count).map((action) => (
            <MenuItem key={action} onClick={() => act.run(action)}>
              {t[action]}
            </MenuItem>
          ))}
        </Menu>
      )}
      {dialog && (
        <ActionDialog action={dialog} detail={detail} onClose={() => setDialog(undefined)} />
      )}
    </Box>
  );
}
