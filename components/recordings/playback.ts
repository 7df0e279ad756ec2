import { playAlone } from '@/components/ui/sole-player';

export interface Track {
  id: string;
  src: string;
  /** Its length, if that is known before it plays. */
  seconds?: number;
}

export interface Progress {
  at: number;
  seconds?: number;
  isPlaying: boolean;
  hasFailed: boolean;
}

const MOST_REMEMBERED = 200;

interface Remembered {
  speed: number;
  /** The latest last. */
  places: [id: string, at: number][];
}

/**
 * The one audio element behind all the players of a screen, so that a card and its dialog show the
 * same playing, and nothing is fetched before it is asked for.
 */
export class Playback {
  readonly #listeners = new Set<() => void>();
  readonly #shown = new Map<string, number>();
  #audio?: HTMLAudioElement;
  #track?: Track;
  #remembered?: Remembered;
  #revision = 0;

  constructor(private readonly storageKey: string) {}

  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  readonly revision = (): number => this.#revision;

  get speed(): number {
    return this.#memory().speed;
  }

  progressOf(track: Track): Progress {
    const audio = this.#isCurrent(track) ? this.#audio : undefined;
    const place = this.#memory().places.find(([id]) => id === track.id)?.[1] ?? 0;
    return {
      at: audio?.currentTime ?? Math.min(place, track.seconds ?? place),
      seconds: audio && Number.isFinite(audio.duration) ? audio.duration : track.seconds,
      isPlaying: audio !== undefined && !audio.paused && !audio.error,
      hasFailed: Boolean(audio?.error),
    };
  }

  play(track: Track, from?: number): void {
    const audio = this.#load(track);
    if (from !== undefined) audio.currentTime = from;
    // A failure reaches the listeners as an event, and being paused meanwhile is none.
    audio.play().catch(() => undefined);
  }

  pause(): void {
    this.#audio?.pause();
  }

  seek(track: Track, to: number): void {
    if (this.#isCurrent(track) && this.#audio) this.#audio.currentTime = to;
    this.#remember(track.id, to);
  }

  setSpeed(speed: number): void {
    if (this.#audio)
      Object.assign(this.#audio, { playbackRate: speed, defaultPlaybackRate: speed });
    this.#store({ speed });
  }

  /** A player says that it is on screen. Nothing plays on once no player is left to stop it. */
  show(id: string): () => void {
    const count = (by: number): unknown => this.#shown.set(id, (this.#shown.get(id) ?? 0) + by);
    count(1);
    return () => {
      count(-1);
      if (this.#track?.id === id && this.#shown.get(id) === 0) this.pause();
    };
  }

  /** Lets go of the connection that the audio holds. */
  close(): void {
    this.#track = undefined;
    this.#audio?.removeAttribute('src');
    this.#audio?.load();
  }

  #isCurrent({ id, src }: Track): boolean {
    return this.#track?.id === id && this.#track.src === src;
  }

  #load(track: Track): HTMLAudioElement {
    const audio = (this.#audio ??= this.#create());
    if (this.#isCurrent(track) && !audio.error) return audio;
    const { at } = this.progressOf(track);
    this.#track = track;
    return Object.assign(audio, {
      src: track.src,
      defaultPlaybackRate: this.speed,
      playbackRate: this.speed,
      currentTime: at,
    });
  }

  #create(): HTMLAudioElement {
    const audio = new Audio();
    audio.addEventListener('play', () => playAlone(audio));
    for (const event of ['play', 'pause', 'timeupdate', 'durationchange', 'error']) {
      audio.addEventListener(event, () => {
        if (this.#track) this.#remember(this.#track.id, audio.ended ? 0 : audio.currentTime);
      });
    }
    return audio;
  }

  #remember(id: string, at: number): void {
    const others = this.#read().places.filter(([other]) => other !== id);
    this.#store({ places: [...others, [id, at] as [string, number]].slice(-MOST_REMEMBERED) });
  }

  #memory(): Remembered {
    return (this.#remembered ??= this.#read());
  }

  /** Afresh for each change, since another window may have played something meanwhile. */
  #read(): Remembered {
    try {
      const { speed, places } = JSON.parse(
        localStorage.getItem(this.storageKey) ?? '',
      ) as Remembered;
      return { speed: Number(speed) || 1, places: places.filter(Array.isArray) };
    } catch {
      return this.#remembered ?? { speed: 1, places: [] };
    }
  }

  #store(change: Partial<Remembered>): void {
    this.#remembered = { ...this.#memory(), ...change };
    try {
      localStorage.setItem(this.storageKey, JSON.stringify(this.#remembered));
    } catch {
      // A browser that stores nothing still remembers for as long as the screen is open.
    }
    this.#revision += 1;
    this.#listeners.forEach((listener) => listener());
  }
}
