import Fullscreen from '@mui/icons-material/Fullscreen';
import KeyOutlined from '@mui/icons-material/KeyOutlined';
import Logout from '@mui/icons-material/Logout';
import PersonOutlined from '@mui/icons-material/PersonOutlined';
import PushPinOutlined from '@mui/icons-material/PushPinOutlined';
import Tune from '@mui/icons-material/Tune';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Menu from '@mui/material/Menu';
import MenuItem from '@mui/material/MenuItem';
import { useState, type ReactNode } from 'react';
import { useMayCall, useUser } from '@/components/ui/access';
import { useConfirmDiscard } from '@/components/ui/confirm';
import { useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { PersonAvatar } from '@/components/ui/person-avatar';
import { useNavigate } from '@/components/ui/route';
import { fileHref } from '@/lib/client/download';
import { showMessage } from '@/lib/client/notices';
import { signOut } from '@/lib/client/sign-out';
import { saveMenuPreferences } from '@/lib/contract/menus';
import { listOwnSessions } from '@/lib/contract/own-account';
import { changePassword } from '@/lib/contract/session';
import { shellMessages } from './messages';
import { ARRANGE_MENU } from './own-menu';
import { isFinanceVariant } from './session';
import type { UnsavedByTab } from './tabs';

const SettingsDrawer = onDemand(async () => (await import('./settings-drawer')).SettingsDrawer);

/** Rejects where the browser lacks fullscreen, as an iPhone's does, or refuses it. */
async function toggleFullscreen(): Promise<void> {
  if (document.fullscreenElement) await document.exitFullscreen();
  else await document.documentElement.requestFullscreen();
}

export function AvatarMenu({ unsaved }: { unsaved: UnsavedByTab }): ReactNode {
  const t = useMessages(shellMessages);
  const user = useUser();
  const mayCall = useMayCall();
  const navigate = useNavigate();
  const confirmDiscard = useConfirmDiscard();
  const [anchor, setAnchor] = useState<HTMLElement>();
  const [showsSettings, setShowsSettings] = useState(false);
  const name = user.name || user.loginName;
  const choose = (action: () => void) => () => {
    setAnchor(undefined);
    action();
  };
  const leave = async (): Promise<void> => {
    const hasUnsaved = [...unsaved.values()].some((marks) => marks.size > 0);
    if (hasUnsaved && !(await confirmDiscard())) return;
    await signOut({ discardWork: true }).catch(() => showMessage('error', t.signOutFailed));
  };

  return (
    <>
      <Button
        variant="text"
        aria-label={t.account(name)}
        aria-haspopup="menu"
        onClick={(event) => setAnchor(event.currentTarget)}
        sx={{ gap: 1, px: 0.75, fontWeight: 400 }}
      >
        <PersonAvatar name={name} src={fileHref(user.avatarUrl)} size={24} />
        <Box component="span" sx={{ display: { xs: 'none', sm: 'inline' } }}>
          {name}
        </Box>
      </Button>
      <Menu
        open={Boolean(anchor)}
        anchorEl={anchor}
        onClose={() => setAnchor(undefined)}
        anchorOrigin={{ vertical: 'bottom', horizontal: 'right' }}
        transformOrigin={{ vertical: -4, horizontal: 'right' }}
      >
        {mayCall(listOwnSessions) && !isFinanceVariant(user) && (
          <MenuItem onClick={choose(() => navigate('/organization/staff/info'))}>
            <PersonOutlined color="action" fontSize="small" />
            {t.personalCentre}
          </MenuItem>
        )}
        <MenuItem onClick={choose(() => setShowsSettings(true))}>
          <Tune color="action" fontSize="small" />
          {t.settings}
        </MenuItem>
        {mayCall(saveMenuPreferences) && (
          <MenuItem onClick={choose(() => navigate(ARRANGE_MENU))}>
            <PushPinOutlined color="action" fontSize="small" />
            {t.arrangeMenu}
          </MenuItem>
        )}
        <MenuItem
          onClick={choose(() => {
            toggleFullscreen().catch(() => showMessage('warning', t.noFullscreen));
          })}
        >
          <Fullscreen color="action" fontSize="small" />
          {anchor && document.fullscreenElement ? t.leaveFullscreen : t.fullscreen}
        </MenuItem>
        {mayCall(changePassword) && (
          <MenuItem onClick={choose(() => navigate('/resetPwd'))}>
            <KeyOutlined color="action" fontSize="small" />
            {t.changePassword}
          </MenuItem>
        )}
        <MenuItem onClick={choose(() => void leave())}>
          <Logout color="action" fontSize="small" />
          {t.signOut}
        </MenuItem>
      </Menu>
      {showsSettings && <SettingsDrawer onClose={() => setShowsSettings(false)} />}
    </>
  );
}
