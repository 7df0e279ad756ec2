import { useEffect, useEffectEvent } from 'react';
import { useIsActive } from './route';

const TAKES_LETTERS =
  'input:not([type=checkbox]), textarea, select, [contenteditable], [role=combobox], [role=listbox], [role=menu]';

/**
 * Single-letter shortcuts for the tab in front. They rest while someone types. `within` gives an
 * element of the dialog that they belong to; without it they work only outside any dialog.
 */
export function useLetterKeys(
  actions: Record<string, (() => void) | undefined>,
  within?: () => Element | null,
): void {
  const isActive = useIsActive();
  const onKey = useEffectEvent((event: KeyboardEvent) => {
    const { key, target, ctrlKey, metaKey, altKey, isComposing } = event;
    if (ctrlKey || metaKey || altKey || isComposing || !(target instanceof Element)) return;
    const layer = target.closest('.MuiModal-root');
    const ownLayer = within ? within()?.closest('.MuiModal-root') : null;
    const action = key.length === 1 && actions[key.toLowerCase()];
    if (!action || layer !== ownLayer || target.closest(TAKES_LETTERS)) return;
    event.preventDefault();
    action();
  });
  useEffect(() => {
    if (!isActive) return;
    const listener = (event: KeyboardEvent): void => onKey(event);
    document.addEventListener('keydown', listener);
    return () => document.removeEventListener('keydown', listener);
  }, [isActive]);
}
