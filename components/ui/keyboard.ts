import type { KeyboardEvent } from 'react';

/** Safari has cleared `isComposing` by the Enter that ends composition, but still reports 229. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.nativeEvent.isComposing || event.keyCode === 229;
}

/** For a form's `onKeyDown`: the Enter that picks an input method's candidate submits nothing. */
export function ignoreComposingEnter(event: KeyboardEvent): void {
  const isInInput = event.target instanceof HTMLInputElement;
  if (isInInput && event.key === 'Enter' && isComposing(event)) event.preventDefault();
}
