import { once } from 'node:events';
import { WebSocket } from 'ws';
import { eventually } from '@/testing/network';
import type { Client } from './client';

/** A person's socket, with what has come over it. `autoPong: false` plays a dead connection. */
export async function listen(url: string, client: Client, { autoPong = true } = {}) {
  const socket = new WebSocket(`${url.replace('http', 'ws')}/message-center/${client.id}`, {
    headers: { 'HRM-TOKEN': client.token, 'Accept-Language': 'en' },
    autoPong,
  });
  const messages: any[] = [];
  const refreshed: string[] = [];
  socket.on('message', (text) => {
    const frame = JSON.parse(String(text));
    if (frame.data) messages.push(JSON.parse(frame.data));
    refreshed.push(...(frame.refresh ?? []));
  });
  await once(socket, 'open');
  return {
    messages,
    refreshed,
    message: (content: string) =>
      eventually(content, () => messages.find((found) => found.content.includes(content))),
    refresh: (call: string) => eventually(call, () => refreshed.includes(call)),
    isOpen: () => socket.readyState === WebSocket.OPEN,
    close: () => socket.terminate(),
  };
}
