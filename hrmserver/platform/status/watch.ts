import type { Stop } from '../module';
import type { Services } from '../services';
import { beat, BEAT_MS, forgetNode } from './nodes';
import { findCutShort, runAlone } from './run-job';

/** Says that this node is alive, and takes up the jobs of those that are not. */
export async function takeTurn(services: Services): Promise<void> {
  await beat(services);
  for (const job of await findCutShort(services)) await runAlone(services, job);
}

export async function keepWatch(services: Services): Promise<Stop> {
  await forgetNode(services);
  await beat(services);
  const timer = setInterval(() => {
    takeTurn(services).catch((err: unknown) =>
      services.log.warn({ err }, 'The watch missed a turn'),
    );
  }, BEAT_MS);
  return () => {
    clearInterval(timer);
    return forgetNode(services);
  };
}
