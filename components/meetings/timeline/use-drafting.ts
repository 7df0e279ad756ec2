import { useRef, useState, type DOMAttributes, type KeyboardEvent, type PointerEvent } from 'react';
import { firstMinute } from '../booking/slot';
import {
  freeFrom,
  shifted,
  STEP,
  stretched,
  type Booking,
  type Draft,
  type Lane,
  type Stretch,
} from './lanes';

interface Drag {
  mode: 'draw' | 'move' | 'stretch';
  from: Draft;
  x: number;
  y: number;
  pixelsAMinute: number;
  hasMoved: boolean;
  isOnDraft: boolean;
}

interface Options {
  lanes: Lane[];
  axis: Stretch;
  now: string;
  onCommit: (draft: Draft) => void;
  onOpen: (booking: Booking) => void;
}

export interface Drafting {
  draft?: Draft;
  /** It waits to be confirmed, as it does after a touch or a key. */
  isWaiting: boolean;
  commit: () => void;
  drop: () => void;
  /** For the element that holds the lanes, which are marked by `data-lane`, `data-block` and `data-edge`. */
  handlers: DOMAttributes<HTMLElement>;
}

const SLOP_PX = 5;

const marked = (target: EventTarget | null, name: string): HTMLElement | null | undefined =>
  (target as Element | null)?.closest<HTMLElement>(`[data-${name}]`);

/** A mouse books as it lets go. A finger may only have meant to scroll, so it and the keys confirm. */
export function useDrafting({ lanes, axis, now, onCommit, onOpen }: Options): Drafting {
  const [draft, setDraft] = useState<Draft>();
  const [isDragging, setDragging] = useState(false);
  const drag = useRef<Drag>(undefined);

  const blockAt = (target: EventTarget): Draft | undefined => {
    const [lane, key] = [
      Number(marked(target, 'lane')?.dataset.lane),
      marked(target, 'block')?.dataset.block,
    ];
    const block = lanes[lane]?.blocks.find(({ booking }) => booking.id === key);
    return key === 'draft' ? draft : block && { ...block, lane };
  };
  const commit = (done: Draft | undefined): void => {
    setDraft(undefined);
    if (done) onCommit(done);
  };

  const onPointerDown = (event: PointerEvent<HTMLElement>): void => {
    const track = marked(event.target, 'lane');
    if (!track || event.button !== 0) return;
    const box = track.getBoundingClientRect();
    const pixelsAMinute = box.width / (axis.end - axis.start);
    const start = axis.start + Math.floor((event.clientX - box.left) / pixelsAMinute / STEP) * STEP;
    const block = blockAt(event.target);
    drag.current = {
      ...{ x: event.clientX, y: event.clientY, pixelsAMinute, hasMoved: false },
      mode: !block ? 'draw' : marked(event.target, 'edge') ? 'stretch' : 'move',
      from: block ?? { lane: Number(track.dataset.lane), start, end: start + STEP },
      isOnDraft: block !== undefined && block === draft,
    };
    event.currentTarget.setPointerCapture(event.pointerId);
  };

  const draggedTo = (
    { clientX, clientY }: PointerEvent,
    { mode, from, x, pixelsAMinute }: Drag,
  ): Draft => {
    const minutes = Math.round((clientX - x) / pixelsAMinute / STEP) * STEP;
    if (mode === 'move') {
      const over = marked(document.elementFromPoint(clientX, clientY), 'lane')?.dataset.lane;
      return { ...shifted(from, minutes, axis), lane: Number(over ?? draft?.lane ?? from.lane) };
    }
    if (mode === 'stretch') return stretched(from, minutes, axis);
    return minutes > 0
      ? stretched(from, minutes - STEP, axis)
      : { ...from, start: Math.max(from.start + minutes, axis.start) };
  };

  const isFixed = ({ booking }: Draft): boolean =>
    booking !== undefined && (booking.part !== 'own' || booking.endTime <= now);

  const onPointerMove = (event: PointerEvent): void => {
    const held = drag.current;
    if (!held || (held.mode === 'draw' && event.pointerType === 'touch')) return;
    held.hasMoved ||= Math.hypot(event.clientX - held.x, event.clientY - held.y) > SLOP_PX;
    if (!held.hasMoved || isFixed(held.from)) return;
    setDragging(true);
    setDraft(draggedTo(event, held));
  };

  const onPointerCancel = (): void => {
    drag.current = undefined;
    setDragging(false);
  };

  const onPointerUp = (event: PointerEvent): void => {
    const held = drag.current;
    onPointerCancel();
    const lane = held && lanes[held.from.lane];
    if (!held || !lane || (held.hasMoved && isFixed(held.from))) return;
    const finish = event.pointerType === 'touch' ? setDraft : commit;
    if (held.hasMoved) finish(draggedTo(event, held));
    else if (held.isOnDraft) commit(draft);
    else if (held.from.booking) onOpen(held.from.booking);
    else finish({ ...held.from, ...freeFrom(lane, held.from.start - (held.from.start % 30)) });
  };

  const onKeyDown = (event: KeyboardEvent): void => {
    const at = Number(marked(event.target, 'lane')?.dataset.lane);
    const lane = lanes[at];
    if (!lane) return;
    const block = blockAt(event.target);
    const isOwnDraft = draft !== undefined && draft.booking?.id === block?.booking?.id;
    const from = isOwnDraft
      ? draft
      : (block ?? { lane: at, ...freeFrom(lane, firstMinute(lane.day, now)) });
    const [across, down] = [
      { ArrowLeft: -STEP, ArrowRight: STEP }[event.key],
      { ArrowUp: -1, ArrowDown: 1 }[event.key],
    ];

    if (event.key === 'Escape' || event.key === 'Tab') return setDraft(undefined);
    if (event.key === 'Enter' || event.key === ' ') {
      if (block?.booking && !isOwnDraft) onOpen(block.booking);
      else commit(from);
    } else if ((!across && !down) || isFixed(from)) return;
    else if (!isOwnDraft && !block) setDraft(from);
    else if (across) setDraft((event.shiftKey ? stretched : shifted)(from, across, axis));
    else if (down)
      setDraft({ ...from, lane: Math.min(Math.max(from.lane + down, 0), lanes.length - 1) });
    event.preventDefault();
  };

  return {
    draft,
    isWaiting: draft !== undefined && !isDragging,
    commit: () => commit(draft),
    drop: () => setDraft(undefined),
    handlers: { onPointerDown, onPointerMove, onPointerUp, onPointerCancel, onKeyDown },
  };
}
