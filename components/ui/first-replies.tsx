'use client';

import { hashKey } from '@tanstack/react-query';
import { useServerInsertedHTML } from 'next/navigation';
import { createContext, use, useState, type ReactNode } from 'react';
import { borrowAsker, type PageAsker } from '@/lib/client/page-askers';
import { callKey } from '@/lib/client/queries';
import type { Call, ReplyOf, RequestOf } from '@/lib/contract/call';

/** Past this the page goes without the reply, and the browser asks for itself. */
const PATIENCE_MS = 1500;

interface Gathering {
  ask: PageAsker;
  replies: Map<string, Promise<unknown>>;
  /** Those that have come and are not yet written into the page. */
  unsent: [key: string, reply: unknown][];
}

const GatheringContext = createContext<Gathering | undefined>(undefined);

/** Lets the screen that a page opens on be rendered with its data, and sends that data along. */
export function FirstReplies(props: { ticket: string; children: ReactNode }): ReactNode {
  const [gathering] = useState((): Gathering | undefined => {
    const ask = borrowAsker(props.ticket);
    return ask && { ask, replies: new Map(), unsent: [] };
  });
  useServerInsertedHTML(() =>
    gathering?.unsent
      .splice(0)
      .map(([key, reply]) => (
        <script
          key={key}
          type="application/json"
          data-reply={key}
          dangerouslySetInnerHTML={{ __html: JSON.stringify(reply).replaceAll('<', '\\u003c') }}
        />
      )),
  );
  return <GatheringContext value={gathering}>{props.children}</GatheringContext>;
}

/** A refusal is left for the browser to meet again, where it is shown like any other. */
function gather<C extends Call>(from: Gathering, call: C, request: RequestOf<C>): Promise<unknown> {
  const key = hashKey(callKey(call, request));
  const known = from.replies.get(key);
  if (known) return known;
  const tooLate = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS).unref());
  const reply = Promise.race([from.ask(call, request).catch(() => undefined), tooLate]).then(
    (data) => {
      if (data !== undefined) from.unsent.push([key, data]);
      return data;
    },
  );
  from.replies.set(key, reply);
  return reply;
}

const read = new Map<string, unknown>();
const taken = new Set<string>();

function readFromPage(key: string): unknown {
  if (typeof document === 'undefined' || read.has(key)) return read.get(key);
  const scripts = document.querySelectorAll<HTMLElement>('script[data-reply]');
  const script = [...scripts].find(({ dataset }) => dataset.reply === key);
  if (script) read.set(key, JSON.parse(script.textContent));
  return read.get(key);
}

/** Each is taken once, so that a list which is opened again later does not begin with old rows. */
function takeFromPage(key: string): unknown {
  const reply = taken.has(key) ? undefined : readFromPage(key);
  if (reply !== undefined) taken.add(key);
  return reply;
}

interface FirstReply<Reply> {
  /** For a query. */
  initialData: () => Reply | undefined;
  /** What the page's HTML was made from. */
  asRendered: () => Reply | undefined;
}

/** On the server this waits for the reply. */
export function useFirstReply<C extends Call>(
  call: C,
  request: RequestOf<C>,
  isWanted: boolean,
): FirstReply<ReplyOf<C>> {
  const gathering = use(GatheringContext);
  const gathered = gathering && isWanted ? use(gather(gathering, call, request)) : undefined;
  const by = (find: (key: string) => unknown) => (): ReplyOf<C> | undefined =>
    (isWanted ? (gathered ?? find(hashKey(callKey(call, request)))) : undefined) as
      ReplyOf<C> | undefined;
  return { initialData: by(takeFromPage), asRendered: by(readFromPage) };
}
