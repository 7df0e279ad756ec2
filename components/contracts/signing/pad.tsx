import Box from '@mui/material/Box';
import { useRef, type PointerEvent, type ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { CONTROL_BORDER } from '@/components/ui/theme';
import { signingMessages } from './messages';

type Point = [x: number, y: number];
export type Strokes = Point[][];

/** It is paper in either theme. */
const PAD = {
  flex: 1,
  width: '100%',
  minHeight: 0,
  border: `1px dashed ${CONTROL_BORDER}`,
  borderRadius: 1,
  bgcolor: '#fff',
  cursor: 'crosshair',
  touchAction: 'none',
  userSelect: 'none',
};

function pointOf({ clientX, clientY, currentTarget }: PointerEvent): Point {
  const { left, top, width, height } = currentTarget.getBoundingClientRect();
  const within = (length: number, at: number): number =>
    Math.round(Math.max(0, Math.min(length, at)) * 10) / 10;
  return [within(width, clientX - left), within(height, clientY - top)];
}

export function Pad({
  strokes,
  onChange,
}: {
  strokes: Strokes;
  onChange: (change: (old: Strokes) => Strokes) => void;
}): ReactNode {
  const t = useMessages(signingMessages);
  // A palm or a second finger must not join the stroke.
  const pen = useRef<number>(undefined);
  const start = (event: PointerEvent): void => {
    if (pen.current !== undefined || event.button !== 0) return;
    pen.current = event.pointerId;
    event.currentTarget.setPointerCapture(event.pointerId);
    const point = pointOf(event);
    onChange((old) => [...old, [point]]);
  };
  const move = (event: PointerEvent): void => {
    if (pen.current !== event.pointerId) return;
    const point = pointOf(event);
    onChange((old) => [...old.slice(0, -1), [...(old.at(-1) ?? []), point]]);
  };
  const lift = ({ pointerId }: PointerEvent): void => {
    if (pen.current === pointerId) pen.current = undefined;
  };
  return (
    <Box
      component="svg"
      role="img"
      aria-label={t.pad}
      sx={PAD}
      onPointerDown={start}
      onPointerMove={move}
      onPointerUp={lift}
      onPointerCancel={lift}
    >
      {strokes.length === 0 && (
        <text x="50%" y="50%" textAnchor="middle" fill="#646a73">
          {t.padHint}
        </text>
      )}
      <path
        d={strokes.map((stroke) => `M${stroke[0]?.join()}L${stroke.join(' ')}`).join('')}
        fill="none"
        stroke="#0d1a99"
        strokeWidth={3}
        strokeLinecap="round"
        strokeLinejoin="round"
      />
    </Box>
  );
}
