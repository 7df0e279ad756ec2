import { SESSION_ENDED, type Frame } from '@/lib/contract/messages';

const SILENCE_MS = 50_000;
const REPLY_MS = 50_000;
const RETRY_MS = 30_000;

export interface ChannelListener {
  onOpen(): void;
  onFrame(frame: Frame): void;
  onClose(reason: 'lost' | 'sessionEnded'): void;
}

/**
 * One WebSocket that stays up: it pings after silence, hangs up when that goes unanswered, and
 * tries again for as long as it takes. It has one timer, so at most one retry is ever pending.
 */
export class Channel {
  #socket?: WebSocket;
  #timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly dial: () => WebSocket,
    private readonly listener: ChannelListener,
  ) {}

  /** Also for when the network has come back: a socket from before that may be dead unawares. */
  connect(): void {
    this.stop();
    const socket = (this.#socket = this.dial());
    this.#wait(REPLY_MS, () => this.#lose());
    socket.onopen = () => {
      this.#heard(socket);
      this.listener.onOpen();
    };
    socket.onmessage = ({ data }) => {
      this.#heard(socket);
      const frame = readFrame(data);
      if (frame) this.listener.onFrame(frame);
    };
    // An error is always followed by a close.
    socket.onclose = ({ code }) => this.#lose(code);
  }

  stop(): void {
    clearTimeout(this.#timer);
    const socket = this.#socket;
    if (!socket) return;
    this.#socket = undefined;
    // A dead connection takes minutes to report its closing, and nothing should wait for that.
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
  }

  #heard(socket: WebSocket): void {
    this.#wait(SILENCE_MS, () => {
      socket.send(JSON.stringify({ content: 'ping' }));
      this.#wait(REPLY_MS, () => this.#lose());
    });
  }

  /** It tries again after a session's end too: another window may have signed in by then. */
  #lose(code?: number): void {
    this.stop();
    this.#wait(RETRY_MS, () => this.connect());
    this.listener.onClose(code === SESSION_ENDED ? 'sessionEnded' : 'lost');
  }

  #wait(milliseconds: number, then: () => void): void {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(then, milliseconds);
  }
}

/** An existing server may send the message bare, or its `data` as an object. `pong` is nothing. */
function readFrame(text: unknown): Frame | undefined {
  let frame: { data?: unknown; refresh?: unknown } | null;
  try {
    frame = JSON.parse(String(text)) as typeof frame;
  } catch {
    return undefined;
  }
  if (typeof frame !== 'object' || frame === null) return undefined;
  if (Array.isArray(frame.refresh)) return { refresh: frame.refresh.map(String) };
  const message = frame.data ?? frame;
  return { data: typeof message === 'string' ? message : JSON.stringify(message) };
}
