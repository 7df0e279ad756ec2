import type { Writable } from 'node:stream';
import type { WebSocket } from 'ws';
import type { Locale } from '@/lib/common/locale';
import { writeTogether } from '@/lib/common/write-together';
import type { Frame } from '@/lib/contract/messages';

export class Connection {
  /** Messages that this socket has been sent, confirmed or not. */
  readonly sentIds = new Set<number>();
  readonly #waiting = new Map<string, () => void>();
  #pings = 0;

  constructor(
    readonly socket: WebSocket,
    /** The one under the socket. */
    private readonly stream: Writable,
    readonly user: { id: number; sessionId: number },
    readonly locale: Locale,
  ) {
    socket.on('pong', (data) => this.#confirmUpTo(String(data)));
  }

  send(frame: Frame): void {
    writeTogether(this.stream);
    this.socket.send(JSON.stringify(frame));
  }

  /**
   * Calls back once the browser has everything sent so far, and never if the connection is dead.
   * It uses the protocol's own ping, which browsers answer by themselves and the portal passes on.
   */
  whenReceived(then: () => void): void {
    const mark = String(++this.#pings);
    this.#waiting.set(mark, then);
    this.socket.ping(mark);
  }

  /** A peer may answer only the last of several pings. */
  #confirmUpTo(mark: string): void {
    if (!this.#waiting.has(mark)) return;
    for (const [earlier, then] of this.#waiting) {
      this.#waiting.delete(earlier);
      then();
      if (earlier === mark) return;
    }
  }
}

/** The sockets open on this node, by person. */
export class Connections {
  readonly #byUser = new Map<number, Set<Connection>>();

  add(connection: Connection): void {
    const { id } = connection.user;
    const own = this.#byUser.get(id) ?? new Set();
    this.#byUser.set(id, own.add(connection));
    connection.socket.on('close', () => {
      own.delete(connection);
      if (own.size === 0) this.#byUser.delete(id);
    });
  }

  of(userIds: Iterable<number>): Connection[] {
    return [...new Set(userIds)].flatMap((id) => [...(this.#byUser.get(id) ?? [])]);
  }

  all(): Connection[] {
    return this.of(this.#byUser.keys());
  }
}
