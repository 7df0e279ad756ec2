import type { Readable } from 'node:stream';

/** `end` counts, as in HTTP. */
export interface ByteRange {
  start: number;
  end: number;
}

/** Where stored bytes lie. */
export interface Shelf {
  /** Names the place for whoever runs the service. */
  readonly place: string;
  /** Moves a local file in, whole or not at all. */
  keep(blob: string, path: string): Promise<void>;
  read(blob: string, range?: ByteRange): Promise<Readable>;
  /** Resolves to nothing when the bytes are not there. */
  sizeOf(blob: string): Promise<number | undefined>;
  remove(blob: string): Promise<void>;
}
