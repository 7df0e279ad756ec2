import FormControlLabel from '@mui/material/FormControlLabel';
import Switch from '@mui/material/Switch';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useMessages } from '@/components/ui/locale';
import { uiMessages } from '@/components/ui/messages';
import { Panel } from '@/components/ui/panel';
import { Loaded } from '@/components/ui/states';
import { useAction, useCall, useRefresh } from '@/components/ui/use-call';
import { api } from '@/lib/client/api';
import { showMessage } from '@/lib/client/notices';
import {
  getGreetingCalendar,
  getOwnOptOut,
  pageOptOuts,
  setOwnOptOut,
} from '@/lib/contract/greeting-plan';
import { greetingMessages } from './messages';

export function OwnOptOut(): ReactNode {
  const t = useMessages(greetingMessages);
  const ui = useMessages(uiMessages);
  const refresh = useRefresh();
  const choice = useCall(getOwnOptOut, {});
  const choose = useAction(async (isOptedOut: boolean) => {
    await api(setOwnOptOut, { isOptedOut });
    await refresh(getOwnOptOut, pageOptOuts, getGreetingCalendar);
    showMessage('success', ui.saved);
  });
  return (
    <Panel title={t.ownTitle}>
      <Loaded query={choice}>
        {({ isOptedOut }) => (
          <FormControlLabel
            label={t.greetMe}
            sx={{ gap: 0.5, mb: 0.5 }}
            control={
              <Switch checked={!isOptedOut} onChange={(_event, isOn) => choose.run(!isOn)} />
            }
          />
        )}
      </Loaded>
      <Typography variant="body2" color="textSecondary">
        {t.greetMeHint}
      </Typography>
    </Panel>
  );
}
