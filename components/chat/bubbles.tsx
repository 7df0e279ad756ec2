import Link from '@mui/icons-material/Link';
import SmartToyOutlined from '@mui/icons-material/SmartToyOutlined';
import Box from '@mui/material/Box';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { BORDER, tint } from '@/components/ui/theme';
import { fileHref } from '@/lib/client/download';
import type { ChatContent } from '@/lib/common/chat';
import { chatMessages } from './messages';

const CHAT = { display: 'flex', gap: 1, m: 0, p: 1.5, borderRadius: 1.5, bgcolor: 'action.hover' };

const BADGE = {
  display: 'grid',
  placeItems: 'center',
  flexShrink: 0,
  width: 36,
  height: 36,
  borderRadius: 1,
  color: 'primary.main',
  bgcolor: tint('primary'),
};

const BUBBLE = {
  maxWidth: 320,
  mt: 0.5,
  overflow: 'hidden',
  border: BORDER,
  borderRadius: '2px 8px 8px',
  bgcolor: 'background.paper',
  whiteSpace: 'pre-wrap',
  overflowWrap: 'anywhere',
  '& img': { display: 'block', width: '100%', aspectRatio: '1068 / 455', objectFit: 'cover' },
};

const PADDING = { px: 1.5, py: 1 };

function Bubble({ text, link }: ChatContent): ReactNode {
  if (!link) return <Box sx={{ ...BUBBLE, ...PADDING, width: 'fit-content' }}>{text}</Box>;
  const picture = link.pictureUrl && fileHref(link.pictureUrl);
  return (
    <Box sx={BUBBLE}>
      {picture && <img src={picture} alt="" />}
      <Box sx={{ ...PADDING, display: 'flex', gap: 1, alignItems: 'center' }}>
        <Box sx={{ flex: 1, minWidth: 0 }}>
          <Box sx={{ fontWeight: 600 }}>{link.title}</Box>
          <Box sx={{ fontSize: 13, color: 'text.secondary' }}>{text}</Box>
        </Box>
        {!picture && <Link color="action" />}
      </Box>
    </Box>
  );
}

/** Messages as a group sees them. */
export function Bubbles({
  label,
  messages,
}: {
  label: string;
  messages: ChatContent[];
}): ReactNode {
  const t = useMessages(chatMessages);
  return (
    <Box component="figure" aria-label={label} sx={CHAT}>
      <Box sx={BADGE}>
        <SmartToyOutlined />
      </Box>
      <Box sx={{ flex: 1, minWidth: 0 }}>
        <Box sx={{ fontSize: 12, lineHeight: 1.2, color: 'text.secondary' }}>{t.robot}</Box>
        <div translate="no">
          {messages.map((message, at) => (
            <Bubble key={at} {...message} />
          ))}
        </div>
      </Box>
    </Box>
  );
}
