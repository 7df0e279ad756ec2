import { and, eq, inArray, lte, not, or } from 'drizzle-orm';
import { DAY } from '@/hrmserver/platform/clock';
import type { Job } from '@/hrmserver/platform/jobs';
import { discardFiles, removeDiscarded } from '@/hrmserver/platform/storage/discard';
import { files } from '@/hrmserver/platform/storage/tables';
import { ENTRY_FILE, WITH_THE_HIRE } from './entries';
import { entries } from './tables';

const KEPT_FOR = 90 * DAY;

/** Of someone who never came, only the name and the terms stay. */
export const purgeEntries: Job = {
  name: 'purge-entries',
  title: { zh: '清除未入职者的资料', en: 'Erase those who did not join' },
  cron: '40 3 * * *',
  async run(services) {
    const { db, clock } = services;
    const longAgo = clock.after(-KEPT_FOR);
    await db.transaction(async (tx) => {
      const isAbandoned = and(
        inArray(entries.state, WITH_THE_HIRE),
        lte(entries.linkExpiresAt, longAgo),
      );
      await tx.update(entries).set({ state: 'noShow', endedAt: longAgo }).where(isAbandoned);
      const purged = await tx
        .update(entries)
        .set({ form: '', email: '', mobile: '', isPurged: true })
        .where(
          and(
            or(eq(entries.state, 'withdrawn'), eq(entries.state, 'noShow')),
            lte(entries.endedAt, longAgo),
            not(entries.isPurged),
          ),
        )
        .returning({ id: entries.id });
      await discardFiles(
        tx,
        and(
          eq(files.ownerKind, ENTRY_FILE),
          inArray(
            files.ownerId,
            purged.map(({ id }) => id),
          ),
        ),
      );
    });
    await removeDiscarded(services);
  },
};
