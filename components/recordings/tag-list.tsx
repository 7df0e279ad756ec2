import Box from '@mui/material/Box';
import ButtonBase from '@mui/material/ButtonBase';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { useRoute } from '@/components/ui/route';
import { FOCUS_RING, tint } from '@/components/ui/theme';
import { recordingMessages } from './messages';

/** A column beside the cards, and a row above them on a phone. */
const LIST = {
  flex: 'none',
  display: 'flex',
  flexDirection: { xs: 'row', sm: 'column' },
  gap: 0.25,
  width: { sm: 148 },
  overflowX: 'auto',
  '& button': {
    flex: 'none',
    display: 'block',
    height: 32,
    px: 1.25,
    borderRadius: 1,
    font: 'inherit',
    textAlign: 'start',
    whiteSpace: 'nowrap',
    overflow: 'hidden',
    textOverflow: 'ellipsis',
    '&:hover': { bgcolor: 'action.hover' },
    '&:focus-visible': FOCUS_RING,
    '&[aria-pressed=true]': { color: 'primary.main', fontWeight: 500, bgcolor: tint('primary') },
  },
};

export function TagList({ tags }: { tags: string[] }): ReactNode {
  const t = useMessages(recordingMessages);
  const { query, setQuery } = useRoute();
  const chosen = query.get('recordTag') ?? '';
  return (
    <Box role="group" aria-label={t.tags} sx={LIST}>
      {['', ...tags].map((tag) => (
        <ButtonBase
          key={tag}
          translate="no"
          aria-pressed={tag === chosen}
          onClick={() => setQuery({ recordTag: tag === chosen ? '' : tag, page: undefined })}
        >
          {tag || t.allTags}
        </ButtonBase>
      ))}
    </Box>
  );
}
