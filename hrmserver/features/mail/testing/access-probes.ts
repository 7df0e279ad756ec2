import type { AccessProbes } from '@/hrmserver/testing/access-probes';
import { formOf } from '@/hrmserver/testing/client';
import { freePort } from '@/testing/network';
import { draftOf } from './draft-fixtures';
import { addMailbox, importOne, richMail } from './mail-fixtures';

export const mailProbes: AccessProbes = async (admin, insider) => {
  // Nothing listens there, so what is sent waits in the outbox.
  const smtp = { host: '127.0.0.1', port: await freePort(), security: 'none' };
  const { emailId, tableName } = await addMailbox(admin, { senderIds: [insider.id], smtp });
  const { id, attachment } = await importOne(insider, tableName, richMail());
  const letter = { emailId, toPerson: 'bob@corp.test' };
  const sent = await insider.ok('POST /sendData/saveSendData', letter);
  const draft = { emailId, key: 'probe', content: draftOf() };
  await insider.ok('POST /sendDraft/save', draft);
  const upload = await insider.ok('POST /storage/mailFile', formOf({ 'a.txt': 'a' }));
  return {
    'GET /storage/file/{key}/{name}': { path: attachment },
    'POST /moduleTab/emailUnRead': { fields: { tableName } },
    'POST /moduleTab/emailDataList': { fields: { tableName } },
    'POST /moduleTab/emailInfoDetail': { fields: { id, tableName } },
    'POST /moduleTab/importEml': { fields: formOf({ 'a.eml': richMail() }, { tableName }) },
    'GET /sendInfo/replyAuthor/{id}': { path: `/sendInfo/replyAuthor/${emailId}` },
    'GET /sendInfo/getSender/{id}': { path: `/sendInfo/getSender/${emailId}` },
    'GET /sendData/reply': { fields: { id, tableName, emailId } },
    'GET /sendData/forward': { fields: { id, tableName, emailId } },
    'POST /sendData/saveSendData': { fields: letter },
    'POST /sendData/findQueryList': { fields: { emailId } },
    'POST /sendData/getHasSendCount': { fields: { emailId } },
    'POST /storage/editor': { fields: { storageId: upload.id } },
    'GET /sendTopersonHistory/recentContractV2': { fields: { emailId } },
    'POST /sysUser/clearNoUseEmail': { fields: { address: 'bob@corp.test' } },
    'POST /sendData/retry': { fields: { id: sent.id } },
    'GET /sendDraft/list': { fields: { emailId } },
    'GET /sendDraft/get': { fields: { emailId, key: draft.key } },
    'POST /sendDraft/save': { fields: { ...draft, key: 'second' } },
    'GET /sendTemplate/getTmp/{id}': { path: `/sendTemplate/getTmp/${emailId}` },
    'POST /sendTemplate/saveTmp': { fields: { emailId }, insider: admin },
    'GET /sendInfo/getSendInfoByEmailId/{id}': {
      path: `/sendInfo/getSendInfoByEmailId/${emailId}`,
    },
    'POST /sendInfo/saveSendInfo': { fields: { pid: emailId }, insider: admin },
    'GET /sendData/{id}': { path: `/sendData/${sent.id}` },
  };
};
