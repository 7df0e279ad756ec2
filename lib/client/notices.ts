export type NoticeTone = 'success' | 'info' | 'warning' | 'error';

export interface Notice {
  id: number;
  /** A message is one line at the top centre; a notification has a title and stands at the side. */
  kind: 'message' | 'notification';
  tone: NoticeTone;
  title: string;
  detail?: string;
  /** 0 keeps it until it is closed. */
  durationMs: number;
  /** Makes the title a link. */
  onOpen?: () => void;
}

const NOTIFICATION_MS = 4500;
const MESSAGE_MS = 3000;
const ERROR_MESSAGE_MS = 5000;
const MOST_AT_ONCE = 6;

let notices: readonly Notice[] = [];
let lastId = 0;
const listeners = new Set<() => void>();

function publish(next: readonly Notice[]): void {
  notices = next;
  listeners.forEach((listener) => listener());
}

/** Calls that fail together say the same thing, so a repeat replaces the earlier notice. */
function add(notice: Omit<Notice, 'id'>): void {
  const others = notices.filter(
    ({ title, detail }) => title !== notice.title || detail !== notice.detail,
  );
  publish([...others, { ...notice, id: ++lastId }].slice(-MOST_AT_ONCE));
}

export function showMessage(tone: NoticeTone, text: string): void {
  const durationMs = tone === 'error' ? ERROR_MESSAGE_MS : MESSAGE_MS;
  add({ kind: 'message', tone, title: text, durationMs });
}

export function notify(
  tone: NoticeTone,
  title: string,
  {
    durationMs = NOTIFICATION_MS,
    ...rest
  }: Partial<Pick<Notice, 'detail' | 'durationMs' | 'onOpen'>> = {},
): void {
  add({ kind: 'notification', tone, title, durationMs, ...rest });
}

export function dismissNotice(id: number): void {
  publish(notices.filter((notice) => notice.id !== id));
}

export function currentNotices(): readonly Notice[] {
  return notices;
}

export function subscribeToNotices(listener: () => void): () => void {
  listeners.add(listener);
  return () => listeners.delete(listener);
}
