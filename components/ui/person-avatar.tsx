import Avatar from '@mui/material/Avatar';
import type { ReactNode } from 'react';

const COLORS = ['#2f6fc0', '#7a55c2', '#1f7f72', '#b0552a', '#b0407a', '#55702a', '#54627a'];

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
    <Avatar
      aria-hidden
      alt=""
      src={src || undefined}
      sx={{ width: size, height: size, fontSize: size * 0.46, color: '#fff', bgcolor }}
    >
      {initialOf(name)}
    </Avatar>
  );
}
