import { createContext, use, useEffect, useMemo, useState, type ReactNode } from 'react';
import { appearanceCss } from './appearance';
import { storedSettings, storeSettings, type Settings } from './settings';

type SettingsChoice = [settings: Settings, change: (changes: Partial<Settings>) => void];

const SettingsContext = createContext<SettingsChoice | undefined>(undefined);

export function useSettings(): SettingsChoice {
  const choice = use(SettingsContext);
  if (!choice) throw new Error('useSettings works only in the console');
  return choice;
}

interface SettingsProviderProps {
  initial: Settings;
  applicationType: Settings['applicationType'];
  children: ReactNode;
}

export function SettingsProvider(props: SettingsProviderProps): ReactNode {
  const { initial, applicationType, children } = props;
  const [chosen, setChosen] = useState(initial);
  const choice = useMemo(
    (): SettingsChoice => [
      { ...chosen, applicationType },
      (changes) => {
        storeSettings({ ...(storedSettings() ?? chosen), ...changes, applicationType });
        setChosen((current) => ({ ...current, ...changes }));
      },
    ],
    [chosen, applicationType],
  );
  useEffect(() => {
    const stored = storedSettings() ?? initial;
    if (stored.applicationType !== applicationType) storeSettings({ ...stored, applicationType });
  }, [initial, applicationType]);

  return (
    <SettingsContext value={choice}>
      <style>{appearanceCss(chosen)}</style>
      {children}
    </SettingsContext>
  );
}
