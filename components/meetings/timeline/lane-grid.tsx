import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Paper from '@mui/material/Paper';
import { useEffect, useEffectEvent, useRef, type CSSProperties, type ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { uiMessages } from '@/components/ui/messages';
import { BORDER, FLOATING_SHADOW } from '@/components/ui/theme';
import { useCompanyTime } from '@/components/ui/time';
import { clockOf, firstMinute, minutesOf } from '../booking/slot';
import { meetingMessages } from '../messages';
import {
  axisOf,
  hoursOpen,
  isTaken,
  placeOn,
  type Block,
  type Booking,
  type Draft,
  type Lane,
  type Stretch,
} from './lanes';
import { timelineMessages } from './messages';
import { GRID } from './styles';
import { useDrafting } from './use-drafting';

const HOUR_PX = 68;

const BAR = {
  position: 'absolute',
  zIndex: 5,
  inset: 'auto 12px 16px',
  maxWidth: 440,
  mx: 'auto',
  display: 'flex',
  alignItems: 'center',
  gap: 1,
  p: 1,
  pl: 1.5,
  border: BORDER,
  boxShadow: FLOATING_SHADOW,
};

const stretchText = ({ start, end }: Stretch): string => `${clockOf(start)}–${clockOf(end)}`;

function BookingBlock(props: {
  block: Block;
  axis: Stretch;
  now: string;
  isLeft: boolean;
}): ReactNode {
  const t = useMessages(meetingMessages);
  const { block, axis, now, isLeft } = props;
  const { id, part, isPending, organiserName, endTime } = block.booking;
  const [title, isMovable] = [block.booking.title || t.busy, part === 'own' && endTime > now];
  const isShort = block.end - block.start < 60;
  const label = [title, stretchText(block), organiserName, isPending && t.needsApproval]
    .filter(Boolean)
    .join(' · ');
  const classes = [
    'block',
    part,
    isMovable && 'movable',
    isPending && 'pending',
    isLeft && 'left',
    isShort && 'short',
  ];
  return (
    <button
      type="button"
      translate="no"
      data-block={id}
      className={classes.filter(Boolean).join(' ')}
      title={label}
      aria-label={label}
      style={placeOn(axis, block)}
    >
      <span>{title}</span>
      {part !== 'closure' && !isShort && <span>{organiserName}</span>}
      {isMovable && <i data-edge />}
    </button>
  );
}

function DraftBlock({ draft, lane, axis }: { draft: Draft; lane: Lane; axis: Stretch }): ReactNode {
  const element = useRef<HTMLDivElement>(null);
  useEffect(() => {
    element.current?.scrollIntoView({ block: 'nearest', inline: 'nearest' });
  }, [draft]);
  return (
    <div
      ref={element}
      data-block="draft"
      className={`block draft movable ${isTaken(lane, draft) ? 'taken' : ''}`}
      style={placeOn(axis, draft)}
    >
      <span>{clockOf(draft.start)}</span>
      <span>{clockOf(draft.end)}</span>
      <i data-edge />
    </div>
  );
}

export interface LaneGridProps {
  lanes: Lane[];
  nameOf: (lane: Lane) => string;
  renderLabel: (lane: Lane) => ReactNode;
  onCommit: (lane: Lane, draft: Draft) => void;
  onOpen: (booking: Booking) => void;
}

/** Hours across, and a lane for each room or each day. */
export function LaneGrid({
  lanes,
  nameOf,
  renderLabel,
  onCommit,
  onOpen,
}: LaneGridProps): ReactNode {
  const [t, ui, now] = [useMessages(timelineMessages), useMessages(uiMessages), useCompanyTime()];
  const axis = axisOf(lanes);
  const { draft, isWaiting, commit, drop, handlers } = useDrafting({
    ...{ lanes, axis, now, onOpen },
    onCommit: (done) => lanes[done.lane] && onCommit(lanes[done.lane] as Lane, done),
  });
  const hours = Array.from(
    { length: (axis.end - axis.start) / 60 },
    (_, at) => axis.start + at * 60,
  );
  const sizes = {
    '--hours': hours.length,
    '--track': `${hours.length * HOUR_PX}px`,
  } as CSSProperties;
  const draftLane = draft && lanes[draft.lane];

  const scroller = useRef<HTMLDivElement>(null);
  const showWorkingHours = useEffectEvent(() =>
    scroller.current?.scrollTo({
      left: ((firstMinute(lanes[0]?.day ?? '', now) - axis.start - 45) / 60) * HOUR_PX,
    }),
  );
  useEffect(() => showWorkingHours(), []);

  return (
    <>
      <Box ref={scroller} sx={GRID} style={sizes} {...handlers}>
        <div className="row head" aria-hidden>
          <div className="label" />
          {hours.map((hour) => (
            <div key={hour} className="hour">
              {clockOf(hour)}
            </div>
          ))}
        </div>
        {lanes.map((lane, at) => {
          const [open, isToday] = [hoursOpen(lane.room), now.startsWith(lane.day)];
          const gone = { start: 0, end: isToday ? minutesOf(now.slice(11)) : 1440 };
          return (
            <div
              key={`${lane.room.id} ${lane.day}`}
              role="group"
              translate="no"
              aria-label={nameOf(lane)}
              className="row"
            >
              <div className="label">{renderLabel(lane)}</div>
              <div className="track" data-lane={at}>
                <button type="button" className="free" aria-label={t.bookIn(nameOf(lane))} />
                <div className="shut" style={placeOn(axis, { start: 0, end: open.start })} />
                <div className="shut" style={placeOn(axis, { start: open.end, end: 1440 })} />
                {lane.day < now && (
                  <div className={isToday ? 'gone now' : 'gone'} style={placeOn(axis, gone)} />
                )}
                {lane.blocks.map((block) => (
                  <BookingBlock
                    key={block.booking.id}
                    {...{ block, axis, now }}
                    isLeft={draft?.booking?.id === block.booking.id}
                  />
                ))}
                {draft?.lane === at && <DraftBlock {...{ draft, lane, axis }} />}
              </div>
            </div>
          );
        })}
      </Box>
      {isWaiting && draft && draftLane && (
        <Paper sx={BAR}>
          <Box role="status" translate="no" sx={{ flex: 1 }}>
            {nameOf(draftLane)} {stretchText(draft)}
          </Box>
          <Button onClick={drop}>{ui.cancel}</Button>
          <Button variant="contained" color="primary" onClick={commit}>
            {draft.booking ? t.move : t.book}
          </Button>
        </Paper>
      )}
    </>
  );
}
