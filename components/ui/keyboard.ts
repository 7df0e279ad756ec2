import type { KeyboardEvent } from 'react';

/** Safari has cleared `isComposing` by the Enter that ends composition, but still reports 229. */
export function isComposing(event: KeyboardEvent): boolean {
  return event.nativeEvent.isComposing || event.keyCode === 229;
}

/** For the `onKeyDown` of a form that only its button may submit. */
export function ignoreEnter(event: KeyboardEvent): void {
  // React also brings here the keys of a dialog that was opened from this form.
  const isOwn =
    event.target instanceof HTMLInputElement && event.target.form === event.currentTarget;
  if (isOwn && event.key === 'Enter') event.preventDefault();
}

/** For any other form's `onKeyDown`: the Enter that picks an input method's candidate submits nothing. */
export function ignoreComposingEnter(event: KeyboardEvent): void {
  if (isComposing(event)) ignoreEnter(event);
}
