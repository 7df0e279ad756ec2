import type { PushedMessage } from '@/lib/contract/messages';
import { currentLocale } from '../i18n';
import { clientMessages } from '../messages';
import { notify } from '../notices';
import { claimAcrossWindows } from './claim';

const POPUP_MS = 300_000;
const DESKTOP_MS = 5000;

/** Without an id, the same words a little later are a new message. */
const SAME_WITHIN_MS = { withId: Infinity, withoutId: 3000 };

/** Only an https page or localhost has desktop notifications. */
export function askForDesktopNotifications(): void {
  if (!('Notification' in globalThis)) console.info('This browser has no desktop notifications');
  else if (Notification.permission === 'default') void Notification.requestPermission();
}

function readPushed(data: string): PushedMessage | undefined {
  let parsed: unknown;
  try {
    parsed = JSON.parse(data);
  } catch {
    parsed = undefined;
  }
  const message: PushedMessage = typeof parsed === 'object' && parsed ? parsed : { content: data };
  const { title, content } = message.wording?.[currentLocale()] ?? message;
  if (!title && (!content || content === 'pong')) return undefined;
  return { ...message, title: String(title ?? ''), content: String(content ?? '') };
}

/** Shows a message from the channel, in one window of however many are open. */
export async function showPushed(
  data: string,
  open: (message: PushedMessage) => void,
): Promise<void> {
  const message = readPushed(data);
  if (!message) return;
  if (!(await claimAcrossWindows(data, SAME_WITHIN_MS[message.id ? 'withId' : 'withoutId'])))
    return;

  const title = message.title || clientMessages[currentLocale()].systemMessage;
  const onOpen = message.id ? (): void => open(message) : undefined;
  if (message.type === 'window') return showOnDesktop(title, message.content, onOpen);
  const tone = message.type === 'error' ? 'error' : 'info';
  notify(tone, title, { detail: message.content, durationMs: POPUP_MS, onOpen });
}

function showOnDesktop(title: string, body?: string, onOpen?: () => void): void {
  try {
    if (Notification.permission !== 'granted') throw new Error('Not permitted');
    const shown = new Notification(title, { body });
    shown.onclick = () => {
      window.focus();
      onOpen?.();
    };
    setTimeout(() => shown.close(), DESKTOP_MS);
  } catch {
    // Missing, refused, or, as on Android, there but not for pages.
    console.info('A desktop notification could not be shown');
  }
}
