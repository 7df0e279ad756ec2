import Add from '@mui/icons-material/Add';
import Close from '@mui/icons-material/Close';
import Box from '@mui/material/Box';
import {
  useRef,
  type CSSProperties,
  type KeyboardEvent,
  type PointerEvent,
  type ReactNode,
} from 'react';
import { IconAction } from '@/components/ui/icon-action';
import { useMessages } from '@/components/ui/locale';
import { FOCUS_RING } from '@/components/ui/theme';
import { markAt, POINTS_A_MM, type Mark, type Size, type Spot } from '@/lib/common/page-marks';
import { MOST_SPOTS } from '@/lib/contract/seals';
import { sealMessages } from '../messages';

/** What is dragged from outside a page. */
export const SEAL_DRAG = 'application/x-seal';

interface PageMarksProps {
  page: number;
  /** What to call the page. */
  label: string;
  size: Size;
  seal: Size & { picture: string };
  /** Of every page. */
  spots: Spot[];
  /** This page's share of a cross-page seal. */
  slice?: Mark;
  /** Without it, the marks are only shown. */
  onChange?: (spots: Spot[]) => void;
}

const STEPS: Record<string, [number, number]> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

const PICTURE = { display: 'block', width: '100%', height: '100%', pointerEvents: 'none' } as const;
const HANDLE = {
  width: 1,
  height: 1,
  p: 0,
  border: '1px dashed #888',
  bgcolor: 'transparent',
  cursor: 'move',
  touchAction: 'none',
  '&:focus-visible': FOCUS_RING,
};

/** The page is white in either theme. */
const CORNER = {
  position: 'absolute',
  p: 0.25,
  color: '#444',
  bgcolor: '#eee',
  '&:hover': { bgcolor: '#ddd' },
};

const percent = (length: number, room: number): string => `${(100 * length) / room}%`;
const clamped = (fraction: number): number => Math.min(1, Math.max(0, fraction));

function boxOf({ left, top, width, height, from, to }: Mark, size: Size): CSSProperties {
  return {
    position: 'absolute',
    left: percent(left, size.width),
    top: percent(top, size.height),
    width: percent(width, size.width),
    height: percent(height, size.height),
    clipPath: to - from < 1 ? `inset(0 ${percent(1 - to, 1)} 0 ${percent(from, 1)})` : undefined,
  };
}

/** The seals of one page, laid over it at their true share of its size. */
export function PageMarks({
  page,
  label,
  size,
  seal,
  spots,
  slice,
  onChange,
}: PageMarksProps): ReactNode {
  const t = useMessages(sealMessages);
  const sheet = useRef<HTMLDivElement>(null);
  const grip = useRef<{ x: number; y: number }>(undefined);
  const picture = <img src={seal.picture} alt="" style={PICTURE} />;

  const pointOf = (event: { clientX: number; clientY: number }): { x: number; y: number } => {
    const {
      left = 0,
      top = 0,
      width = 1,
      height = 1,
    } = sheet.current?.getBoundingClientRect() ?? {};
    return { x: (event.clientX - left) / width, y: (event.clientY - top) / height };
  };
  const spotAt = (x: number, y: number): Spot => ({ page, x: clamped(x), y: clamped(y) });
  const add = ({ x, y }: { x: number; y: number }): void =>
    onChange?.([...spots, spotAt(x, y)].slice(0, MOST_SPOTS));

  const handleOf = (mark: Mark, at: number): ReactNode => {
    const [x, y] = [
      (mark.left + mark.width / 2) / size.width,
      (mark.top + mark.height / 2) / size.height,
    ];
    const remove = (): void => onChange?.(spots.toSpliced(at, 1));
    const take = (event: PointerEvent): void => {
      event.currentTarget.setPointerCapture(event.pointerId);
      grip.current = { x: pointOf(event).x - x, y: pointOf(event).y - y };
    };
    const drag = (event: PointerEvent): void => {
      const [held, point] = [grip.current, pointOf(event)];
      if (held) onChange?.(spots.with(at, spotAt(point.x - held.x, point.y - held.y)));
    };
    const press = (event: KeyboardEvent): void => {
      if (event.key === 'Delete' || event.key === 'Backspace') return remove();
      const [across, down] = STEPS[event.key] ?? [];
      if (across === undefined || down === undefined) return;
      event.preventDefault();
      const step = POINTS_A_MM * (event.shiftKey ? 10 : 1);
      onChange?.(
        spots.with(at, spotAt(x + (across * step) / size.width, y + (down * step) / size.height)),
      );
    };
    return (
      <>
        <Box
          component="button"
          type="button"
          aria-label={t.spotOn(label)}
          onPointerDown={take}
          onPointerMove={drag}
          onLostPointerCapture={() => (grip.current = undefined)}
          onKeyDown={press}
          sx={HANDLE}
        >
          {picture}
        </Box>
        <IconAction
          label={t.removeFrom(label)}
          onClick={remove}
          sx={{ ...CORNER, top: -12, right: -12 }}
        >
          <Close fontSize="small" />
        </IconAction>
      </>
    );
  };

  return (
    <Box
      ref={sheet}
      onClick={(event) => event.target === event.currentTarget && add(pointOf(event))}
      onDragOver={(event) =>
        onChange && event.dataTransfer.types.includes(SEAL_DRAG) && event.preventDefault()
      }
      onDrop={(event) => event.dataTransfer.types.includes(SEAL_DRAG) && add(pointOf(event))}
      sx={{ position: 'absolute', inset: 0, overflow: 'hidden', cursor: onChange && 'copy' }}
    >
      {slice && (
        <div role="img" aria-label={t.straddle} style={boxOf(slice, size)}>
          {picture}
        </div>
      )}
      {spots.map((spot, at) => {
        if (spot.page !== page) return null;
        const mark = markAt(spot, size, seal);
        return onChange ? (
          <div key={at} style={boxOf(mark, size)}>
            {handleOf(mark, at)}
          </div>
        ) : (
          <div key={at} role="img" aria-label={t.seal} style={boxOf(mark, size)}>
            {picture}
          </div>
        );
      })}
      {onChange && (
        <IconAction
          label={t.addOn(label)}
          onClick={() => add({ x: 0.7, y: 0.75 })}
          sx={{ ...CORNER, top: 4, left: 4 }}
        >
          <Add fontSize="small" />
        </IconAction>
      )}
    </Box>
  );
}
