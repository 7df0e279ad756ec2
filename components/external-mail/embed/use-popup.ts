import { useEffect, useEffectEvent, useState } from 'react';
import { useMessages } from '@/components/ui/locale';
import { showMessage } from '@/lib/client/notices';
import { externalMessages } from '../messages';
import { signalFrom, type Signal } from './host';

const WATCH_MS = 400;

export interface Popup {
  open: (address: string, size: { width: number; height: number }) => void;
  isOpen: boolean;
}

/** A window of this portal. No event says that one has closed, so it is watched. */
export function usePopup(onSignal: (signal: Signal | 'closed') => void): Popup {
  const t = useMessages(externalMessages);
  // Wrapped, since React reads properties of its state, which a window of another origin forbids.
  const [opened, setOpened] = useState<() => Window>();
  const tell = useEffectEvent(onSignal);

  useEffect(() => {
    if (!opened) return;
    const hear = (event: MessageEvent): void => {
      const signal = signalFrom(opened(), event);
      if (signal) tell(signal);
    };
    const timer = setInterval(() => {
      if (!opened().closed) return;
      setOpened(undefined);
      tell('closed');
    }, WATCH_MS);
    window.addEventListener('message', hear);
    return () => {
      clearInterval(timer);
      window.removeEventListener('message', hear);
    };
  }, [opened]);

  return {
    isOpen: opened !== undefined,
    open(address, { width, height }) {
      if (opened) return opened().focus();
      const popup = window.open(address, '_blank', `popup,width=${width},height=${height}`);
      if (popup) setOpened(() => () => popup);
      else showMessage('error', t.popupBlocked);
    },
  };
}
