import { and, desc, eq, getTableColumns, inArray, sql, type SQL } from 'drizzle-orm';
import type * as z from 'zod';
import { requireRow } from '@/hrmserver/platform/database/lock-row';
import { contains, mapPage, only, readPage } from '@/hrmserver/platform/database/queries';
import type { SignedIn } from '@/hrmserver/platform/http/route';
import { users } from '@/hrmserver/platform/identity/tables';
import { forbidden } from '@/hrmserver/platform/refusal';
import { describeFile, findFilesOf } from '@/hrmserver/platform/storage/files';
import { signedUrl } from '@/hrmserver/platform/storage/signed-address';
import type { Page } from '@/lib/contract/fields';
import type { listSuggestions, suggestion, thread } from '@/lib/contract/suggestions';
import { BOX } from './boxes';
import { isHandledBy, SUGGESTION, type Standing } from './policy';
import { boxes, handlers, replies, suggestions, votes } from './tables';

type Query = z.output<typeof listSuggestions.request>;
type Shown = z.output<typeof suggestion>;
type Thread = z.output<typeof thread>;

const ofSuggestion = eq(votes.suggestionId, suggestions.id);
const voteCount = sql<number>`(select count(*)::int from ${votes} where ${ofSuggestion})`;

async function readSuggestions(
  { db, user, clock }: SignedIn,
  where: SQL | undefined,
  order: SQL[],
  query: { page: number; limit: number; isInvolved: boolean },
): Promise<Page<Shown>> {
  const hasVoted = sql<boolean>`exists (select from ${votes} where ${ofSuggestion} and ${eq(votes.userId, user.id)})`;
  const rows = db
    .select({ ...getTableColumns(suggestions), authorName: users.name, votes: voteCount, hasVoted })
    .from(suggestions)
    .leftJoin(users, eq(users.id, suggestions.authorId))
    .where(where)
    .orderBy(...order, desc(suggestions.id));
  return mapPage(await readPage(rows, db.$count(suggestions, where), query), (row) => ({
    ...row,
    authorName: row.authorName ?? undefined,
    createDate: clock.format(row.createdAt).slice(0, row.authorId ? undefined : 10),
    dueDate: (query.isInvolved && row.dueDate) || undefined,
  }));
}

export async function findSuggestions(caller: SignedIn, query: Query): Promise<Page<Shown>> {
  const { db, user } = caller;
  const { boxId, view } = query;
  await requireRow(db, boxes, BOX, boxId);
  const isHandler = and(eq(handlers.boxId, boxId), eq(handlers.userId, user.id));
  if (view === 'handle' && (await db.$count(handlers, isHandler)) === 0) {
    throw forbidden({ zh: '您不是这个意见箱的处理人', en: 'You do not handle this box' });
  }
  const inView = {
    public: eq(suggestions.visibility, 'public'),
    mine: eq(suggestions.authorId, user.id),
    handle: isHandledBy(db, user.id),
  }[view];
  const where = and(
    eq(suggestions.boxId, boxId),
    inView,
    query.status && eq(suggestions.status, query.status),
    contains(query.keyword, suggestions.title, suggestions.content),
  );
  const byDue = view === 'handle' ? [sql`${suggestions.dueDate} nulls last`] : [];
  const order = query.by === 'votes' ? [desc(voteCount)] : byDue;
  return readSuggestions(caller, where, order, { ...query, isInvolved: view !== 'public' });
}

function actionsOf({ isAuthor, isHandler, status, visibility }: Standing): Thread['actions'] {
  const allowed = {
    reply: isAuthor && status !== 'closed',
    handle: isHandler,
    moderate: isHandler && visibility !== 'private',
    vote: visibility === 'public',
  };
  return (Object.keys(allowed) as Thread['actions']).filter((action) => allowed[action]);
}

/** What the author adds later is not moderated, so other readers get the handlers' answers alone. */
async function repliesOf({ db, clock }: SignedIn, standing: Standing): Promise<Thread['replies']> {
  const { isAuthor, isHandler } = standing;
  const isShown = { handler: true, author: isAuthor || isHandler, note: isHandler };
  const rows = await db
    .select({ ...getTableColumns(replies), userName: users.name })
    .from(replies)
    .leftJoin(users, eq(users.id, replies.userId))
    .where(eq(replies.suggestionId, standing.id))
    .orderBy(replies.id);
  return rows
    .filter(({ kind }) => isShown[kind])
    .map((row) => ({
      ...row,
      userName: row.userName ?? undefined,
      status: row.status ?? undefined,
      createDate: clock.format(row.createdAt).slice(0, row.userId ? undefined : 10),
    }));
}

export async function readThread(caller: SignedIn, standing: Standing): Promise<Thread> {
  const { db } = caller;
  const { id, isAuthor, isHandler } = standing;
  const isInvolved = isAuthor || isHandler;
  const page = await readSuggestions(caller, eq(suggestions.id, id), [], {
    page: 1,
    limit: 1,
    isInvolved,
  });
  const about = await db
    .select({ name: users.name })
    .from(users)
    .where(inArray(users.id, isInvolved ? standing.aboutIds : []));
  const attached = (await findFilesOf(db, SUGGESTION, [id], 'attachment')).get(id) ?? [];
  // A receipt code cannot go with a download, so its holder gets addresses that need none.
  const isByReceipt = isAuthor && standing.authorId === null;
  return {
    ...only(page.list),
    boxName: (await requireRow(db, boxes, BOX, standing.boxId)).name,
    aboutNames: about.map(({ name }) => name),
    attachments: attached.map((file) => ({
      ...describeFile(file),
      ...(isByReceipt && { url: signedUrl(caller, file) }),
    })),
    replies: await repliesOf(caller, standing),
    actions: actionsOf(standing),
  };
}
