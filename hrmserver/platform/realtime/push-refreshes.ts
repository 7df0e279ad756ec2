import type { Services } from '../services';
import type { Connections } from './connections';
import type { LiveTopic } from './live-topic';

/** Changes come in bursts, as in a first sync: the first goes at once, and the rest this often. */
const PAUSE_MS = 500;

/** Passes one topic's events to its audience. Returns the function that stops that. */
export function pushRefreshes(
  { db, events, log }: Services,
  connections: Connections,
  topic: LiveTopic,
): () => void {
  const refresh = topic.calls.map(({ method, path }) => `${method} ${path}`);
  const changed = new Set<number>();
  let pause: NodeJS.Timeout | undefined;

  function flush(): void {
    pause = undefined;
    if (changed.size === 0) return;
    pause = setTimeout(flush, PAUSE_MS);
    topic
      .audience(db, [...changed])
      .then((userIds) => connections.of(userIds).forEach((to) => to.send({ refresh })))
      .catch((err: unknown) => log.warn({ err, topic: topic.name }, 'A refresh was not sent'));
    changed.clear();
  }

  const unsubscribe = events.subscribe(topic, (ids) => {
    for (const id of ids) changed.add(id);
    if (!pause) flush();
  });
  return () => {
    unsubscribe();
    clearTimeout(pause);
  };
}
