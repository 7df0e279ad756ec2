import ExpandMore from '@mui/icons-material/ExpandMore';
import Button from '@mui/material/Button';
import Menu from '@mui/material/Menu';
import MenuItem from '@mui/material/MenuItem';
import { useState, type ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { useNavigate } from '@/components/ui/route';
import { useAction } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import { nudgeRequest } from '@/lib/contract/approvals';
import type { Action } from './action-dialog';
import type { Detail } from './event-words';
import { approvalMessages } from './messages';
import { useRefreshApprovals } from './parts';

interface RequestActionsProps {
  detail: Detail;
  onAction: (action: Action) => void;
  /** Without it, printing is not offered. */
  onPrint?: () => void;
}

/** The likeliest as buttons, and the rest in a menu. */
export function RequestActions({ detail, onAction, onPrint }: RequestActionsProps): ReactNode {
  const t = useMessages(approvalMessages);
  const [navigate, refresh] = [useNavigate(), useRefreshApprovals()];
  const [anchor, setAnchor] = useState<HTMLElement>();
  const nudge = useAction(async () => {
    await api(nudgeRequest, { id: detail.id }).finally(refresh);
    showMessage('success', t.nudged);
  });
  const refill = (): void => navigate(`${detail.applyPath}?from=${detail.id}`);
  const own = { resubmit: refill, copy: refill, nudge: () => nudge.run(), print: onPrint };
  type Name = Action | keyof typeof own;
  const run = (name: Name): void =>
    name in own ? own[name as keyof typeof own]?.() : onAction(name as Action);

  const offered: Record<Detail['actions'][number], Name[]> = {
    decide: ['approve', 'reject', 'return', 'transfer', 'addBefore', 'addAfter'],
    resubmit: ['resubmit'],
    nudge: ['nudge'],
    withdraw: ['withdraw'],
    copy: ['copy'],
    comment: ['comment'],
    manage: detail.openTasks.length > 0 ? ['reassign', 'cancel'] : ['cancel'],
  };
  const names = Object.entries(offered).flatMap(([action, list]) =>
    (detail.actions as string[]).includes(action) ? list : [],
  );
  const all: Name[] = onPrint ? [...names, 'print'] : names;
  const [first, rest] = [all.slice(0, 3), all.slice(3)];
  return (
    <>
      {first.map((name) => (
        <Button
          key={name}
          {...((name === 'approve' || name === 'resubmit') && {
            variant: 'contained',
            color: 'primary',
          })}
          onClick={() => run(name)}
        >
          {t[name]}
        </Button>
      ))}
      {rest.length > 0 && (
        <Button
          aria-haspopup="menu"
          endIcon={<ExpandMore />}
          onClick={({ currentTarget }) => setAnchor(currentTarget)}
        >
          {t.more}
        </Button>
      )}
      <Menu open={Boolean(anchor)} anchorEl={anchor} onClose={() => setAnchor(undefined)}>
        {rest.map((name) => (
          <MenuItem
            key={name}
            onClick={() => {
              setAnchor(undefined);
              run(name);
            }}
          >
            {t[name]}
          </MenuItem>
        ))}
      </Menu>
    </>
  );
}
