import Close from '@mui/icons-material/Close';
import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Divider from '@mui/material/Divider';
import Drawer from '@mui/material/Drawer';
import IconButton from '@mui/material/IconButton';
import { useColorScheme } from '@mui/material/styles';
import Switch from '@mui/material/Switch';
import ToggleButton from '@mui/material/ToggleButton';
import ToggleButtonGroup from '@mui/material/ToggleButtonGroup';
import Typography from '@mui/material/Typography';
import type { ReactNode } from 'react';
import { useLocale, useMessages } from '@/components/ui/locale';
import { uiMessages } from '@/components/ui/messages';
import { BORDER, FLOATING_SHADOW } from '@/components/ui/theme';
import { showMessage } from '@/lib/client/notices';
import { ColorChoice } from './color-choice';
import { shellMessages } from './messages';
import { DEFAULT_SETTINGS } from './settings';
import { useSettings } from './settings-context';
import { settingsMessages } from './settings-messages';

const SWITCHES = [
  'topNav',
  'tagsView',
  'fixedHeader',
  'sidebarLogo',
  'dynamicTitle',
  'hideMenu',
] as const;

const line = { display: 'flex', alignItems: 'center', justifyContent: 'space-between', gap: 1 };
const paper = {
  width: 340,
  maxWidth: '88vw',
  gap: 2,
  p: '12px 20px 20px',
  borderLeft: BORDER,
  boxShadow: FLOATING_SHADOW,
  outline: 0,
};

function Choice<Value extends string>(props: {
  label: string;
  value: Value | undefined;
  options: Record<Value, string>;
  onChange: (value: Value) => void;
}): ReactNode {
  return (
    <Box sx={{ ...line, flexWrap: 'wrap' }}>
      {props.label}
      <ToggleButtonGroup
        exclusive
        color="primary"
        aria-label={props.label}
        value={props.value}
        onChange={(_event, value: Value | null) => value && props.onChange(value)}
      >
        {Object.entries<string>(props.options).map(([value, name]) => (
          <ToggleButton key={value} value={value} sx={{ px: 1.25, py: 0.5, fontSize: 13 }}>
            {name}
          </ToggleButton>
        ))}
      </ToggleButtonGroup>
    </Box>
  );
}

/** The page stays unshaded behind it, so that each change can be seen as it is made. */
export function SettingsDrawer({ onClose }: { onClose: () => void }): ReactNode {
  const t = useMessages(settingsMessages);
  const title = useMessages(shellMessages).settings;
  const { close } = useMessages(uiMessages);
  const [settings, change] = useSettings();
  const { locale, setLocale } = useLocale();
  const { mode, setMode } = useColorScheme();

  return (
    <Drawer
      open
      anchor="right"
      onClose={onClose}
      slotProps={{ backdrop: { invisible: true }, paper: { 'aria-label': title, sx: paper } }}
    >
      <Box sx={line}>
        <Typography variant="h2">{title}</Typography>
        <IconButton aria-label={close} edge="end" onClick={onClose}>
          <Close />
        </IconButton>
      </Box>
      <Choice
        label={t.language}
        value={locale}
        options={{ zh: '中文', en: 'English' }}
        onChange={setLocale}
      />
      <Choice
        label={t.scheme}
        value={mode}
        options={{ light: t.light, dark: t.dark, system: t.system }}
        onChange={setMode}
      />
      <Choice
        label={t.sideTheme}
        value={settings.sideTheme}
        options={{ 'theme-light': t.light, 'theme-dark': t.dark }}
        onChange={(sideTheme) => change({ sideTheme })}
      />
      <Choice
        label={t.size}
        value={settings.size}
        options={{ small: t.small, medium: t.medium, large: t.large }}
        onChange={(size) => {
          change({ size });
          showMessage('success', t.sizeSwitched);
        }}
      />
      <ColorChoice value={settings.theme} onChange={(theme) => change({ theme })} />
      <Divider />
      {SWITCHES.map((name) => (
        <Box key={name} component="label" sx={{ ...line, cursor: 'pointer' }}>
          {t[name]}
          <Switch checked={settings[name]} onChange={(_event, isOn) => change({ [name]: isOn })} />
        </Box>
      ))}
      <Divider />
      <Box sx={line}>
        {t.applicationType}
        <Typography color="textSecondary">{t[settings.applicationType]}</Typography>
      </Box>
      <Typography variant="body2" color="textSecondary" sx={{ mt: 'auto' }}>
        {t.kept}
      </Typography>
      <Button onClick={() => change(DEFAULT_SETTINGS)}>{t.reset}</Button>
    </Drawer>
  );
}
