const ROWS = ':is([role=row], li)[data-id]:not([data-behind] *)';

/** The id of the row that has the focus, in the grid or among a phone's cards. */
export function focusedRowId(): string | undefined {
  return document.activeElement?.closest<HTMLElement>(ROWS)?.dataset.id;
}

/** Moves the focus to the next row of the tab in front, or to the one before. */
export function moveRowFocus(step: 1 | -1): void {
  const rows = [...document.querySelectorAll<HTMLElement>(ROWS)];
  const at = rows.findIndex((row) => row.contains(document.activeElement));
  const target = '[role=gridcell]:not([data-field=__check__]), [role=button]';
  rows[at < 0 ? 0 : at + step]?.querySelector<HTMLElement>(target)?.focus();
}
