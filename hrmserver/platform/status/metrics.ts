import { collectDefaultMetrics, Counter, Gauge, Histogram, Registry } from 'prom-client';
import type { Db } from '../database/database';
import { countUnsent } from '../outbox/count';
import { jobStates } from './tables';

export type Outcome = 'ok' | 'refused' | 'error';

/** What this node counts for Prometheus. No label names a person or a record. */
export class Metrics {
  /** Open on this node. */
  sockets = 0;

  readonly #registry = new Registry();

  readonly #calls = new Counter({
    name: 'hrm_calls_total',
    help: 'Calls that this node answered',
    labelNames: ['call', 'outcome'],
    registers: [this.#registry],
  });

  readonly #seconds = new Histogram({
    name: 'hrm_call_seconds',
    help: 'Until the reply began',
    labelNames: ['call'],
    buckets: [0.01, 0.03, 0.1, 0.3, 1, 5],
    registers: [this.#registry],
  });

  /** Watching the process has a cost, so it is done only where someone may ask. */
  constructor(isAsked: boolean) {
    if (isAsked) collectDefaultMetrics({ register: this.#registry });
  }

  countCall(call: string, outcome: Outcome, seconds: number): void {
    this.#calls.inc({ call, outcome });
    this.#seconds.observe({ call }, seconds);
  }

  /** With the database away, it gives this node's own figures. */
  async asText(db: Db): Promise<string> {
    const now = new Registry();
    const gauge = (name: string, help: string, ...labelNames: string[]): Gauge =>
      new Gauge({ name, help, labelNames, registers: [now] });
    gauge('hrm_sockets', 'Open on this node').set(this.sockets);
    const [unsent, jobs] = await Promise.all([countUnsent(db), db.select().from(jobStates)]).catch(
      () => [],
    );
    gauge('hrm_database_up', 'Whether this node reaches the database').set(unsent ? 1 : 0);

    const outbox = gauge(
      'hrm_outbox_messages',
      "The company's messages that are not sent",
      'status',
    );
    for (const [status, count] of Object.entries(unsent ?? {})) outbox.set({ status }, count);
    const failures = gauge('hrm_job_failures', 'In a row, on any node', 'name');
    const success = gauge('hrm_job_success_timestamp_seconds', 'When it last succeeded', 'name');
    for (const { name, succeededAt, ...job } of jobs ?? []) {
      failures.set({ name }, job.failures);
      if (succeededAt) success.set({ name }, succeededAt.getTime() / 1000);
    }
    return Registry.merge([this.#registry, now]).metrics();
  }
}
