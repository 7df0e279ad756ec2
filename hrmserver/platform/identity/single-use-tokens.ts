import { and, eq, gt, type SQL } from 'drizzle-orm';
import { hashToken, randomToken } from '../cipher';
import type { Db } from '../database/database';
import type { Services } from '../services';
import { singleUseTokens } from './tables';

export interface Grant<Data> {
  userId: number | null;
  data: Data;
}

/** Tokens for one purpose, each of which works once and for a while. */
export class SingleUseTokens<Data = null> {
  constructor(private readonly purpose: string) {}

  async issue(db: Db, services: Services, grant: Grant<Data>, expiresAt: Date): Promise<string> {
    const token = randomToken();
    await db.insert(singleUseTokens).values({
      tokenHash: hashToken(token),
      purpose: this.purpose,
      userId: grant.userId,
      data: services.cipher.encrypt(JSON.stringify(grant.data)),
      expiresAt,
    });
    return token;
  }

  /** What the token stands for, without using it up. */
  async peek(db: Db, services: Services, token: string): Promise<Grant<Data> | undefined> {
    const [row] = await db.select().from(singleUseTokens).where(this.#matches(services, token));
    return row && this.#open(services, row);
  }

  /** Of several callers with one token, one gets the grant. */
  async use(db: Db, services: Services, token: string): Promise<Grant<Data> | undefined> {
    const [row] = await db
      .delete(singleUseTokens)
      .where(this.#matches(services, token))
      .returning();
    return row && this.#open(services, row);
  }

  async revokeAll(db: Db, userId: number): Promise<void> {
    await db
      .delete(singleUseTokens)
      .where(and(eq(singleUseTokens.purpose, this.purpose), eq(singleUseTokens.userId, userId)));
  }

  #matches({ clock }: Services, token: string): SQL | undefined {
    return and(
      eq(singleUseTokens.tokenHash, hashToken(token)),
      eq(singleUseTokens.purpose, this.purpose),
      gt(singleUseTokens.expiresAt, clock.now()),
    );
  }

  #open({ cipher }: Services, row: typeof singleUseTokens.$inferSelect): Grant<Data> {
    return { userId: row.userId, data: JSON.parse(cipher.decrypt(row.data)) as Data };
  }
}
