import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { CALL_TIMEOUT_MS } from '@/lib/common/paths';
import { createApp } from './http/app';
import { checkKindOfCompany } from './install';
import { startJobs, type Job } from './jobs';
import type { Stop } from './module';
import { openServices, type ServerOptions } from './open-services';
import { serveMessageCenter } from './realtime/message-center';
import type { Services } from './services';
import { runAlone } from './status/run-job';
import { keepWatch } from './status/watch';

export interface RunningServer {
  port: number;
  services: Services;
  stop: Stop;
}

/** How long calls in hand get to finish when the server stops. */
const GRACE_MS = 2000;

/** Longer than the portal keeps an idle connection, so that we never close one as it is reused. */
const KEEP_ALIVE_MS = 120_000;

/** `withJobs: false` leaves the schedule to the caller, which is how tests control time. */
export async function startServer(
  options: ServerOptions & { withJobs?: boolean },
): Promise<RunningServer> {
  const stopping = new AbortController();
  const { services, database } = await openServices(options, stopping.signal);
  const stops: Stop[] = [() => database.close()];
  const stop = async (): Promise<void> => {
    stopping.abort();
    for (const step of stops.splice(0).reverse()) {
      await step().catch((err: unknown) => services.log.error({ err }, 'A part failed to stop'));
    }
  };

  try {
    await services.events.listenTo(database);
    await database.exclusively(async () => {
      await checkKindOfCompany(services);
      if (!services.settings.demo) return;
      options.onProgress?.('Preparing the demo company');
      for (const module of services.modules) {
        const stopDemo = await module.demo?.(services);
        if (stopDemo) stops.push(stopDemo);
      }
    });
    for (const module of services.modules) {
      if (module.start) stops.push(await module.start(services));
    }
    if (options.withJobs ?? true) {
      stops.push(await keepWatch(services));
      const run = (job: Job): Promise<boolean> => runAlone(services, job);
      stops.push(await database.exclusively(() => startJobs(services, database, run)));
    }

    const server = await listen(services);
    stops.push(() => close(server), serveMessageCenter(services, server));
    return { port: (server.address() as AddressInfo).port, services, stop };
  } catch (error) {
    await stop();
    throw error;
  }
}

async function listen(services: Services): Promise<Server> {
  const answer = getRequestListener(createApp(services).fetch, { overrideGlobalObjects: false });
  const server = createServer(
    { requestTimeout: CALL_TIMEOUT_MS + 60_000, keepAliveTimeout: KEEP_ALIVE_MS },
    (request, response) => void answer(request, response),
  );
  const { port, link } = services.settings;
  await once(server.listen(port, link?.host ?? '127.0.0.1'), 'listening');
  return server;
}

async function close(server: Server): Promise<void> {
  const deadline = setTimeout(() => server.closeAllConnections(), GRACE_MS);
  await once(server.close(), 'close');
  clearTimeout(deadline);
}
