import Box from '@mui/material/Box';
import type { ReactNode } from 'react';

const COLORS = ['#2f6fc0', '#7a55c2', '#1f7f72', '#b0552a', '#b0407a', '#55702a', '#54627a'];

const DISC = {
  position: 'relative',
  display: 'grid',
  placeItems: 'center',
  flexShrink: 0,
  overflow: 'hidden',
  borderRadius: '50%',
  lineHeight: 1,
  color: '#fff',
} as const;
const PICTURE = { position: 'absolute', inset: 0, background: 'center / cover' };

/** A Chinese name is known by its last character, any other by its first letter. */
function initialOf(name: string): string {
  const letters = [...name.trim()];
  const isChineseName = /^\p{Script=Han}{2,3}$/u.test(name);
  return (letters.at(isChineseName ? -1 : 0) ?? '?').toUpperCase();
}

export function PersonAvatar(props: { name: string; src?: string; size?: number }): ReactNode {
  const { name, src, size = 26 } = props;
  const sum = [...name].reduce((total, letter) => total + (letter.codePointAt(0) ?? 0), 0);
  const bgcolor = COLORS[sum % COLORS.length];
  return (
    <Box
      component="span"
      aria-hidden
      translate="no"
      sx={{ ...DISC, width: size, height: size, fontSize: size * 0.46, bgcolor }}
    >
      {initialOf(name)}
      {/* It lies over the initial, which shows if the picture doesn't load. */}
      {src && (
        <Box
          component="span"
          sx={PICTURE}
          style={{ backgroundImage: `url(${JSON.stringify(src)})` }}
        />
      )}
    </Box>
  );
}
