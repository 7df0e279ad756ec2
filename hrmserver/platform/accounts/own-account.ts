import { and, desc, eq, ne, not } from 'drizzle-orm';
import {
  endOwnSessions,
  listOwnSessions,
  removeAvatar,
  setAvatar,
} from '@/lib/contract/own-account';
import { audit, type AuditAction } from '../audit/audit';
import { only } from '../database/queries';
import { publish } from '../events';
import { handle, type SignedIn } from '../http/route';
import { rightsChanged } from '../identity/rights-changed';
import { endSessions, hasExpired } from '../identity/sessions';
import { sessions, users } from '../identity/tables';
import type { Module } from '../module';
import { fileUrl, findFilesOf, storeUpload } from '../storage/files';
import { setFilesOf } from '../storage/owned-files';
import { requirePicture } from '../storage/pictures';
import type { StoredFile } from '../storage/tables';

const AVATAR = 'avatar';
const MOST_SESSIONS_SHOWN = 200;

const sessionsEndedAction: AuditAction = {
  name: 'session.endOthers',
  label: { zh: '退出其他设备', en: 'Signed out elsewhere' },
};

function storeAvatar(caller: SignedIn, pictures: StoredFile[]): Promise<string> {
  const { id } = caller.user;
  return caller.db.transaction(async (tx) => {
    await tx.select({ id: users.id }).from(users).where(eq(users.id, id)).for('no key update');
    await setFilesOf(tx, caller, { kind: AVATAR, id }, pictures);
    const picture = (await findFilesOf(tx, AVATAR, [id], 'attachment')).get(id)?.[0];
    const avatarUrl = picture ? fileUrl(picture) : '';
    await tx.update(users).set({ avatarUrl }).where(eq(users.id, id));
    await publish(tx, rightsChanged, [id]);
    return avatarUrl;
  });
}

export const ownAccountModule: Module = {
  auditActions: [sessionsEndedAction],
  hooks: { mayReadFileOf: { [AVATAR]: () => Promise.resolve(true) } },
  routes: [
    handle(listOwnSessions, async (caller) => {
      const { db, user, clock } = caller;
      const found = await db
        .select()
        .from(sessions)
        .where(and(eq(sessions.userId, user.id), not(hasExpired(caller))))
        .orderBy(ne(sessions.id, user.sessionId), desc(sessions.lastSeenAt))
        .limit(MOST_SESSIONS_SHOWN);
      const list = found.map((session) => ({
        ...session,
        createDate: clock.format(session.createdAt),
        lastSeenTime: clock.format(session.lastSeenAt),
        bySignOn: session.ssoIssuer !== null,
        isCurrent: session.id === user.sessionId,
      }));
      return { list };
    }),

    handle(endOwnSessions, (caller) =>
      caller.db.transaction(async (tx) => {
        const { user, input } = caller;
        const chosen = input.id ? [eq(sessions.id, input.id)] : [];
        await endSessions(
          tx,
          eq(sessions.userId, user.id),
          ne(sessions.id, user.sessionId),
          ...chosen,
        );
        await audit(tx, caller, sessionsEndedAction, { target: user.loginName });
      }),
    ),

    handle(setAvatar, async (caller) => {
      await requirePicture(only(caller.uploads));
      return { avatarUrl: await storeAvatar(caller, [await storeUpload(caller, caller.uploads)]) };
    }),

    handle(removeAvatar, async (caller) => void (await storeAvatar(caller, []))),
  ],
};
