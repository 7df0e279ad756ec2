import Box from '@mui/material/Box';
import type { CSSProperties, ReactNode } from 'react';
import { useLocale, useMessages } from '@/components/ui/locale';
import { groupBy } from '@/lib/common/group-by';
import { weekdayName } from '../parts';
import { axisOf, placeOn, type Lane } from './lanes';
import { timelineMessages } from './messages';
import { GRID } from './styles';

interface WeekGridProps {
  lanes: Lane[];
  days: string[];
  workdays: string[];
  renderLabel: (lane: Lane) => ReactNode;
  onPick: (lane: Lane) => void;
}

/** Every room's week at a glance. A day opens that room's week, where it can be booked. */
export function WeekGrid({ lanes, days, workdays, renderLabel, onPick }: WeekGridProps): ReactNode {
  const [t, { locale }] = [useMessages(timelineMessages), useLocale()];
  const axis = axisOf(lanes);
  return (
    <Box sx={GRID} style={{ '--track': '700px' } as CSSProperties}>
      <div className="row head">
        <div className="label" />
        {days.map((day) => (
          <div key={day} className="hour">
            {day.slice(5)} {weekdayName(day, locale)}{' '}
            {workdays.includes(day) ? '' : `· ${t.dayOff}`}
          </div>
        ))}
      </div>
      {[...groupBy(lanes, ({ room }) => room.id)].map(([id, week]) => (
        <div key={id} className="row" translate="no">
          <div className="label">{week[0] && renderLabel(week[0])}</div>
          {week.map((lane) => (
            <button
              key={lane.day}
              type="button"
              className={workdays.includes(lane.day) ? 'day' : 'day off'}
              aria-label={t.dayIn(lane.room.name, lane.day, lane.blocks.length)}
              onClick={() => onPick(lane)}
            >
              {lane.blocks.length > 0 && <small>{t.count(lane.blocks.length)}</small>}
              {lane.blocks.map((block) => (
                <i
                  key={block.booking.id}
                  className={block.booking.part}
                  title={block.booking.title}
                  style={placeOn(axis, block)}
                />
              ))}
            </button>
          ))}
        </div>
      ))}
    </Box>
  );
}
