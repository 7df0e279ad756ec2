import Inventory2Outlined from '@mui/icons-material/Inventory2Outlined';
import Box from '@mui/material/Box';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { BORDER } from '@/components/ui/theme';
import { withThousands } from '@/lib/common/decimals';
import type { Read } from '@/lib/contract/call';
import type { item } from '@/lib/contract/second-hand';

export type Item = Read<typeof item>;

const CARD = {
  display: 'flex',
  flexDirection: 'column',
  border: BORDER,
  borderRadius: 1.5,
  overflow: 'hidden',
  overflowWrap: 'anywhere',
};
const PHOTOS = {
  display: 'flex',
  height: 160,
  overflowX: 'auto',
  color: 'text.secondary',
  bgcolor: 'action.hover',
  '& a': { flex: '1 0 80%' },
  '& img': { display: 'block', width: 1, height: 1, objectFit: 'cover' },
};

export function ItemCard({
  item: { name, assetNo, condition, price, photos },
  children,
}: {
  item: Item;
  children?: ReactNode;
}): ReactNode {
  return (
    <Box component="article" aria-label={name} translate="no" sx={CARD}>
      <Box sx={PHOTOS}>
        {photos.map(({ url }, at) => (
          <a key={url} href={url} target="_blank" rel="noreferrer">
            <Box component="img" src={url} alt={`${name} ${at + 1}`} loading="lazy" />
          </a>
        ))}
        {photos.length === 0 && <Inventory2Outlined sx={{ m: 'auto', fontSize: 40 }} />}
      </Box>
      <Box sx={{ flex: 1, p: 1.5 }}>
        <Box sx={{ display: 'flex', justifyContent: 'space-between', gap: 1, fontWeight: 600 }}>
          {name}
          <Box sx={{ whiteSpace: 'nowrap' }}>¥{withThousands(price)}</Box>
        </Box>
        <Typography variant="body2" color="textSecondary" sx={{ mt: 0.5, whiteSpace: 'pre-line' }}>
          {[assetNo, condition].filter(Boolean).join(' · ')}
        </Typography>
      </Box>
      <div translate="yes">{children}</div>
    </Box>
  );
}
