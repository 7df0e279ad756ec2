import Close from '@mui/icons-material/Close';
import GroupsOutlined from '@mui/icons-material/GroupsOutlined';
import LockOutlined from '@mui/icons-material/LockOutlined';
import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { IconAction } from '@/components/ui/icon-action';
import { useMessages } from '@/components/ui/locale';
import { uiMessages } from '@/components/ui/messages';
import { PersonAvatar } from '@/components/ui/person-avatar';
import { useAction } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import type { Read } from '@/lib/contract/call';
import type { DiskRight } from '@/lib/contract/disk';
import { shareItem, unshareItem, type diskShare } from '@/lib/contract/disk-sharing';
import type { Space } from '../items';
import { sharingMessages } from './messages';
import { RightSelect } from './right-select';

type Share = Read<typeof diskShare>;

const ROW = { display: 'flex', alignItems: 'center', gap: 1, minHeight: 40 };
const SYMBOL = { width: 26 };

export function Shares(props: {
  id: string;
  spaceKind: Space['kind'];
  shares: Share[];
  onChanged: () => Promise<void>;
}): ReactNode {
  const { id, spaceKind, shares, onChanged } = props;
  const [t, ui] = [useMessages(sharingMessages), useMessages(uiMessages)];
  const change = useAction(async ({ userId, deptId = '' }: Share, right: DiskRight) => {
    await api(shareItem, {
      id,
      right,
      ...(userId ? { userIds: [userId] } : { deptIds: [deptId] }),
    });
    void onChanged();
  });
  const remove = useAction(async (share: Share) => {
    await api(unshareItem, { id, shareId: share.id });
    void onChanged();
  });

  return (
    <section>
      <Typography variant="h3">{t.whoHasAccess}</Typography>
      <Box component="ul" sx={{ m: 0, p: 0 }}>
        <Box component="li" sx={{ ...ROW, color: 'text.secondary' }}>
          {spaceKind === 'personal' ? <LockOutlined sx={SYMBOL} /> : <GroupsOutlined sx={SYMBOL} />}
          {t[`${spaceKind}Space`]}
        </Box>
        {shares.map((share) => (
          <Box component="li" key={share.id} sx={ROW}>
            {share.userId ? (
              <PersonAvatar name={share.name} />
            ) : (
              <GroupsOutlined color="action" sx={SYMBOL} />
            )}
            <Box sx={{ flex: 1, minWidth: 0 }}>
              {share.name}{' '}
              {share.deptId && (
                <Typography component="span" variant="body2" color="textSecondary">
                  {t.andBelow}
                </Typography>
              )}
            </Box>
            {share.inheritedFrom === undefined ? (
              <>
                <RightSelect
                  label={t.rightOf(share.name)}
                  value={share.right}
                  onChange={(right) => change.run(share, right)}
                />
                <IconAction label={ui.remove(share.name)} onClick={() => remove.run(share)}>
                  <Close />
                </IconAction>
              </>
            ) : (
              <Typography variant="body2" color="textSecondary" noWrap sx={{ maxWidth: '60%' }}>
                {t[share.right]} ·{' '}
                {share.inheritedFrom ? t.inherited(share.inheritedFrom) : t.inheritedFromAbove}
              </Typography>
            )}
          </Box>
        ))}
      </Box>
    </section>
  );
}
