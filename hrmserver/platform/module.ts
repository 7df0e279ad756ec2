import type { AuditAction } from './audit/audit';
import type { BuiltInDictionary } from './dictionaries/install';
import type { Hooks } from './hooks';
import type { Route } from './http/route';
import type { Job } from './jobs';
import type { BuiltInMenu } from './menus/install';
import type { Channel } from './outbox/channel';
import type { LiveTopic } from './realtime/live-topic';
import type { Services } from './services';

export type Stop = () => Promise<void>;

/** All that one part of the server brings. The parts are listed in `hrmserver/wiring.ts`. */
export interface Module {
  routes?: Route[];
  menus?: BuiltInMenu[];
  dictionaries?: BuiltInDictionary[];
  auditActions?: AuditAction[];
  channels?: Channel[];
  jobs?: Job[];
  live?: LiveTopic[];
  hooks?: Partial<Hooks>;
  /** Runs at each start, after the migrations, and adds the records that every company gets. */
  install?(services: Services): Promise<void>;
  /** Work that goes on for as long as the server does. */
  start?(services: Services): Promise<Stop> | Stop;
  /** Runs at each start of the demo, in the order of the modules, and adds what is not there. */
  demo?(services: Services): Promise<Stop | undefined>;
}
