import type { AccessProbes } from '@/hrmserver/testing/access-probes';
import { addMailbox, importOne, rawMail } from './mail-fixtures';

export const readingProbes: AccessProbes = async (admin, insider) => {
  const { emailId, tableName } = await addMailbox(admin, { readerIds: [insider.id] });
  const { id } = await importOne(insider, tableName, rawMail());
  const spare = await importOne(insider, tableName, rawMail({ Subject: 'To be deleted' }));
  const deleting = { insider: admin, fields: { id: spare.id, ids: spare.id, tableName } };
  return {
    'POST /moduleTab/markEmailRead': { fields: { ids: id, tableName, isRead: 0 } },
    'POST /moduleTab/emailConversation': { fields: { id, tableName } },
    'GET /moduleTab/downloadEml': { fields: { id, tableName } },
    'GET /moduleTab/proFilter/{id}': { path: `/moduleTab/proFilter/${emailId}` },
    'POST /moduleTab/deleteEmailData': deleting,
    'POST /moduleTab/deleteEmailDataBatch': deleting,
    'POST /moduleTab/deletedEmailList': deleting,
    'POST /moduleTab/restoreEmailData': deleting,
  };
};
