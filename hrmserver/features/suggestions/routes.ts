import { and, eq } from 'drizzle-orm';
import { handle, type Route } from '@/hrmserver/platform/http/route';
import { badValue } from '@/hrmserver/platform/refusal';
import {
  createSuggestion,
  followSuggestion,
  getSuggestion,
  handleSuggestion,
  listSuggestions,
  moderateSuggestion,
  replyAsAuthor,
  uploadForSuggestion,
  voteForSuggestion,
} from '@/lib/contract/suggestions';
import { countWrite } from './anonymity';
import { stageUpload } from './attachments';
import { addAuthorReply, addHandlerReply, moderate } from './converse';
import { findSuggestions, readThread } from './find-suggestions';
import { makeSuggestion } from './make-suggestion';
import { findByReceipt, mayRead, requireStanding } from './policy';
import { votes } from './tables';

// None of these is audited: an entry would name an author, or show a private title to the log's readers.
export const suggestionRoutes: Route[] = [
  handle(listSuggestions, (caller) => findSuggestions(caller, caller.input)),

  handle(getSuggestion, async (caller) =>
    readThread(caller, await requireStanding(caller.db, caller.user, caller.input.id, mayRead)),
  ),

  handle(followSuggestion, async (caller) => {
    const standing = await findByReceipt(caller.db, caller.input.receipt);
    if (standing) return readThread(caller, standing);
    throw badValue('receipt', {
      zh: '没有这个回执码，请核对后重试',
      en: 'No suggestion has this code; check it and try again',
    });
  }),

  handle(uploadForSuggestion, async (caller) => {
    countWrite(caller);
    return stageUpload(caller, caller.uploads);
  }),

  handle(createSuggestion, async (caller) => {
    countWrite(caller);
    return makeSuggestion(caller, caller.input);
  }),

  handle(replyAsAuthor, async (caller) => {
    countWrite(caller);
    await addAuthorReply(caller, caller.input);
  }),

  handle(handleSuggestion, (caller) => addHandlerReply(caller, caller.input)),

  handle(moderateSuggestion, (caller) => moderate(caller, caller.input.id, caller.input.isPublic)),

  handle(voteForSuggestion, async ({ db, user, input: { id, isFor } }) => {
    await requireStanding(db, user, id, ({ visibility }) => visibility === 'public');
    if (isFor)
      await db.insert(votes).values({ suggestionId: id, userId: user.id }).onConflictDoNothing();
    else await db.delete(votes).where(and(eq(votes.suggestionId, id), eq(votes.userId, user.id)));
  }),
];
