/**
 * Runs work that can wait until the next frame is on screen. An effect alone does not: React runs
 * those of a click before it paints. A hidden window has no frames to wait for.
 */
export function afterPaint(work: () => void): void {
  if (document.hidden) setTimeout(work);
  else requestAnimationFrame(() => setTimeout(work));
}
