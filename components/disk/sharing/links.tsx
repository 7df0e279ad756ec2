import AddLink from '@mui/icons-material/AddLink';
import ContentCopy from '@mui/icons-material/ContentCopy';
import LinkOff from '@mui/icons-material/LinkOff';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import OutlinedInput from '@mui/material/OutlinedInput';
import Typography from '@mui/material/Typography';
import { useState, type ReactNode } from 'react';
import { IconAction } from '@/components/ui/icon-action';
import { useMessages } from '@/components/ui/locale';
import { Select } from '@/components/ui/select';
import { BORDER } from '@/components/ui/theme';
import { useAction } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { copyText } from '@/lib/client/clipboard';
import { showMessage } from '@/lib/client/notices';
import type { Read } from '@/lib/contract/call';
import { DISK_LIMITS } from '@/lib/contract/disk-limits';
import { createLink, revokeLink, type diskLink } from '@/lib/contract/disk-sharing';
import { sharingMessages } from './messages';

const LIFETIMES = [1, 7, 30, DISK_LIMITS.linkDays];
const ROW = { display: 'flex', alignItems: 'center', gap: 1 };

export function Links(props: {
  id: string;
  links: Read<typeof diskLink>[];
  onChanged: () => Promise<void>;
}): ReactNode {
  const { id, links, onChanged } = props;
  const t = useMessages(sharingMessages);
  const [days, setDays] = useState('7');
  const copy = async (url: string): Promise<void> => {
    if (await copyText(url)) showMessage('success', t.copied);
  };
  const create = useAction(async () => {
    const { url } = await api(createLink, { id, days });
    await Promise.all([copy(url), onChanged()]);
  });
  const revoke = useAction(async (linkId: string) => {
    await api(revokeLink, { id, linkId });
    await onChanged();
  });

  return (
    <Box
      component="section"
      sx={{ display: 'flex', flexDirection: 'column', gap: 1, pt: 2, borderTop: BORDER }}
    >
      <Box sx={ROW}>
        <Typography variant="h3" sx={{ flex: 1 }}>
          {t.links}
        </Typography>
        <Select
          label={t.lifetime}
          value={days}
          options={LIFETIMES.map((count) => ({ value: String(count), label: t.days(count) }))}
          onChange={setDays}
        />
        <Button startIcon={<AddLink />} loading={create.isRunning} onClick={() => create.run()}>
          {t.createLink}
        </Button>
      </Box>
      <Typography variant="body2" color="textSecondary">
        {t.linksNote}
      </Typography>
      {links.map(({ url, inheritedFrom, ...link }) => (
        <div key={link.id}>
          {url ? (
            <Box sx={{ ...ROW, gap: 0.5, mb: 0.5 }}>
              <OutlinedInput
                readOnly
                fullWidth
                value={url}
                inputProps={{ 'aria-label': t.link }}
                onFocus={({ target }) => target.select()}
              />
              <IconAction label={t.copy} onClick={() => copy(url)}>
                <ContentCopy />
              </IconAction>
              <IconAction label={t.revoke} onClick={() => revoke.run(link.id)}>
                <LinkOff />
              </IconAction>
            </Box>
          ) : (
            <div>{inheritedFrom ? t.inherited(inheritedFrom) : t.inheritedFromAbove}</div>
          )}
          <Typography variant="body2" color="textSecondary">
            {t.linkFacts(link.createdBy, link.expiresAt.slice(0, 16), link.downloads)}
          </Typography>
        </div>
      ))}
    </Box>
  );
}
