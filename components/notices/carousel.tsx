import CampaignOutlined from '@mui/icons-material/CampaignOutlined';
import Box from '@mui/material/Box';
import ButtonBase from '@mui/material/ButtonBase';
import { useEffect, useRef, useState, type ReactNode } from 'react';
import { IconAction } from '@/components/ui/icon-action';
import { useMessages } from '@/components/ui/locale';
import { onDemand } from '@/components/ui/on-demand';
import { useCall } from '@/components/ui/use-call';
import { listNotices } from '@/lib/contract/notices';
import { noticeMessages } from './messages';
import { linkOf, type Notice } from './notice';

const NoticeDialog = onDemand(async () => (await import('./notice-dialog')).NoticeDialog);
const NoticeMenu = onDemand(async () => (await import('./notice-menu')).NoticeMenu);

const TURN_MS = 2000;
const POLL_MS = 300_000;

const headline = {
  display: { xs: 'none', md: 'block' },
  width: { md: 168, lg: 220 },
  overflow: 'hidden',
  textOverflow: 'ellipsis',
  whiteSpace: 'nowrap',
  textAlign: 'start',
  font: 'inherit',
  fontSize: 13,
  lineHeight: '32px',
  color: 'text.secondary',
  '&:hover': { color: 'text.primary' },
};

/** The notices' titles in turn. Its button lists them all, and is all that a narrow bar shows. */
export function NoticeCarousel(): ReactNode {
  const t = useMessages(noticeMessages);
  const notices = useCall(listNotices, {}, { quiet: true, pollMs: POLL_MS }).data?.list ?? [];
  const region = useRef<HTMLElement>(null);
  const [turn, setTurn] = useState(0);
  const [anchor, setAnchor] = useState<HTMLElement>();
  const [opened, setOpened] = useState<Notice>();

  const turns = notices.length > 1 && !anchor && !opened;
  useEffect(() => {
    if (!turns) return;
    const timer = setInterval(() => {
      const isHeld =
        region.current?.matches(':hover') ||
        region.current?.querySelector(':focus-visible') ||
        matchMedia('(prefers-reduced-motion: reduce)').matches;
      if (!isHeld) setTurn((count) => count + 1);
    }, TURN_MS);
    return () => clearInterval(timer);
  }, [turns]);

  const shown = notices[turn % notices.length];
  if (!shown) return null;
  return (
    <Box
      ref={region}
      component="section"
      aria-label={t.notices}
      sx={{ display: 'flex', alignItems: 'center' }}
    >
      <IconAction
        label={t.all}
        aria-haspopup="menu"
        onClick={(event) => setAnchor(event.currentTarget)}
      >
        <CampaignOutlined />
      </IconAction>
      <ButtonBase
        translate="no"
        title={shown.title}
        {...(linkOf(shown) ?? { onClick: () => setOpened(shown) })}
        data-gives-way
        sx={headline}
      >
        {shown.title}
      </ButtonBase>
      {anchor && (
        <NoticeMenu
          anchor={anchor}
          notices={notices}
          onOpen={setOpened}
          onClose={() => setAnchor(undefined)}
        />
      )}
      {opened && <NoticeDialog notice={opened} onClose={() => setOpened(undefined)} />}
    </Box>
  );
}
