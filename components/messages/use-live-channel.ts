import { useQueryClient } from '@tanstack/react-query';
import { useEffect, useEffectEvent } from 'react';
import { useUser } from '@/components/ui/access';
import { api } from '@/lib/client/api';
import { Channel } from '@/lib/client/live/channel';
import { askForDesktopNotifications, showPushed } from '@/lib/client/live/show-pushed';
import { setConnected } from '@/lib/client/live/state';
import { refreshChanged, refreshLiveCalls } from '@/lib/client/queries';
import { PORTAL_API_PREFIX } from '@/lib/common/paths';
import type { PushedMessage } from '@/lib/contract/messages';
import { getCurrentUser } from '@/lib/contract/session';
import { useFollowMessage } from './queries';

/** The refusal that this meets leads to the sign-in page, by the same road as any other. */
function checkSession(): void {
  api(getCurrentUser, {}, { background: true }).catch(() => undefined);
}

/** Keeps this window's channel open: it shows messages, and refreshes what has changed. */
export function useLiveChannel(): void {
  const { id: userId } = useUser();
  const client = useQueryClient();
  const follow = useFollowMessage();
  const open = useEffectEvent(({ id = 0, link }: PushedMessage) => follow({ id, link }));

  useEffect(() => {
    const origin = location.origin.replace(/^http/, 'ws');
    const address = `${origin}${PORTAL_API_PREFIX}/message-center/${encodeURIComponent(userId)}`;

    const channel = new Channel(() => new WebSocket(address), {
      onOpen() {
        setConnected(true);
        askForDesktopNotifications();
        // The first time too: something may have changed since the page was rendered.
        void refreshLiveCalls(client);
      },
      onFrame({ data, refresh = [] }) {
        if (data) void showPushed(data, (message) => open(message));
        for (const route of refresh) void refreshChanged(client, [route]);
      },
      onClose(reason) {
        setConnected(false);
        if (reason !== 'sessionEnded') return;
        // A window out of view must not go to the sign-on provider, which may sign it in again.
        if (document.hidden) addEventListener('visibilitychange', checkSession, { once: true });
        else checkSession();
      },
    });
    const reconnect = (): void => {
      setConnected(false);
      channel.connect();
    };
    channel.connect();
    addEventListener('online', reconnect);
    return () => {
      removeEventListener('online', reconnect);
      channel.stop();
      setConnected(false);
    };
  }, [userId, client]);
}
