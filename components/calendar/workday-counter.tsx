import Box from '@mui/material/Box';
import OutlinedInput from '@mui/material/OutlinedInput';
import Typography from '@mui/material/Typography';
import { useState, type ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { useCall } from '@/components/ui/use-call';
import { countWorkdays } from '@/lib/contract/calendar';
import { calendarMessages } from './messages';

export function WorkdayCounter({ today }: { today: string }): ReactNode {
  const t = useMessages(calendarMessages);
  const [period, setPeriod] = useState({ from: today, to: '' });
  const isWhole = countWorkdays.request.safeParse(period).success;
  const { data, error } = useCall(countWorkdays, period, { enabled: isWhole, quiet: true });
  return (
    <Box
      role="group"
      aria-label={t.count}
      sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'center', gap: 1 }}
    >
      <Typography
        variant="body2"
        color="textSecondary"
        sx={{ flexBasis: { xs: '100%', sm: 'auto' } }}
      >
        {t.count}
      </Typography>
      {(['from', 'to'] as const).map((end) => (
        <OutlinedInput
          key={end}
          type="date"
          inputProps={{ 'aria-label': t[end] }}
          value={period[end]}
          onChange={(event) => setPeriod({ ...period, [end]: event.target.value })}
        />
      ))}
      <Typography
        role="status"
        color={error ? 'warning' : undefined}
        sx={{ fontWeight: error ? 400 : 600 }}
      >
        {error ? error.message : data && t.workdays(data.days)}
      </Typography>
    </Box>
  );
}
