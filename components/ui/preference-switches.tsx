import DarkModeOutlined from '@mui/icons-material/DarkModeOutlined';
import LightModeOutlined from '@mui/icons-material/LightModeOutlined';
import Button from '@mui/material/Button';
import { useColorScheme } from '@mui/material/styles';
import type { ReactNode } from 'react';
import { LANGUAGE_TAGS } from '@/lib/client/i18n';
import { IconAction } from './icon-action';
import { useLocale, useMessages } from './locale';
import { uiMessages } from './messages';

/** Named in the language it leads to, which is the one that its user can read. */
export function LanguageSwitch(): ReactNode {
  const { locale, setLocale } = useLocale();
  const other = locale === 'zh' ? 'en' : 'zh';
  return (
    <Button
      variant="text"
      lang={LANGUAGE_TAGS[other]}
      onClick={() => setLocale(other)}
      sx={{ px: 1, fontSize: 13, color: 'text.secondary' }}
    >
      {other === 'en' ? 'English' : '中文'}
    </Button>
  );
}

export function ThemeSwitch(): ReactNode {
  const t = useMessages(uiMessages);
  const { colorScheme, setMode } = useColorScheme();
  // The server can't know the scheme, so CSS picks the icon and nothing changes on hydration.
  return (
    <IconAction
      label={t.switchTheme}
      onClick={() => setMode(colorScheme === 'dark' ? 'light' : 'dark')}
    >
      <DarkModeOutlined sx={{ '[data-theme="dark"] &': { display: 'none' } }} />
      <LightModeOutlined sx={{ display: 'none', '[data-theme="dark"] &': { display: 'block' } }} />
    </IconAction>
  );
}
