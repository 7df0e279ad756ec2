interface Corkable {
  readonly writableCorked: number;
  cork(): void;
  uncork(): void;
}

/** What the code that is running, or already queued, writes to this stream leaves in one packet. */
export function writeTogether(stream: Corkable): void {
  if (stream.writableCorked) return;
  stream.cork();
  queueMicrotask(() => stream.uncork());
}
