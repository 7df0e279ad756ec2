import { dataOf, send, type RequestHeaders } from './client';
import { milliseconds, percentile, type Figure } from './figure';

export const ROUNDS = 190;
const WARM_UP = 40;

/** Times calls through the portal by name, over `ROUNDS` rounds. */
export class Timings {
  readonly #times = new Map<string, number[]>();

  constructor(private readonly origin: string) {}

  async ask<Data>(who: RequestHeaders, path: string, body?: object): Promise<Data> {
    return dataOf(
      await send(`${this.origin}/hrmserver${path}`, who, body && [JSON.stringify(body)]),
    );
  }

  async time<Data>(name: string, ...asked: Parameters<Timings['ask']>): Promise<Data> {
    let data: Data | undefined;
    const time = await milliseconds(async () => (data = await this.ask<Data>(...asked)));
    this.#times.set(name, [...(this.#times.get(name) ?? []), time]);
    return data as Data;
  }

  figures(targets: Record<string, number> = {}): Figure[] {
    return [...this.#times].map(([name, all]) => ({
      name: `${name}, 95th percentile`,
      value: percentile(all.slice(WARM_UP), 95),
      unit: 'ms',
      target: targets[name],
    }));
  }
}
