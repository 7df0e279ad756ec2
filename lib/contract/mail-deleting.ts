import * as z from 'zod';
import { call, nothing, policy } from './call';
import { id, line, mailPaging, pageOf, time } from './fields';
import { joinedIds, receivedMailRow, tableName } from './mail';

export const DELETED_KEPT_DAYS = 30;

const firstUser = policy('the first account, user 1');

export const deleteMail = call('POST /moduleTab/deleteEmailData', {
  summary: 'Delete a message from the portal. It can be restored for 30 days',
  access: firstUser,
  request: z.object({ id, tableName }),
  reply: nothing,
});

export const deleteMails = call('POST /moduleTab/deleteEmailDataBatch', {
  summary: 'Delete several messages, or none if one of them is not in the mailbox',
  access: firstUser,
  request: z.object({ ids: joinedIds, tableName }),
  reply: nothing,
});

export const deletedMailRow = receivedMailRow.extend({
  deleteTime: time,
  /** When it can no longer be restored. */
  purgeTime: time,
});

export const listDeletedMail = call('POST /moduleTab/deletedEmailList', {
  summary: "A page of a mailbox's deleted messages, the last deleted first",
  access: firstUser,
  request: z.object({ ...mailPaging, tableName, fullSearch: line(200).optional() }),
  reply: pageOf(deletedMailRow),
  live: true,
  bundledOnly: true,
});

export const restoreMails = call('POST /moduleTab/restoreEmailData', {
  summary: 'Put deleted messages back in their inbox',
  access: firstUser,
  request: z.object({ ids: joinedIds, tableName }),
  reply: nothing,
  bundledOnly: true,
});
