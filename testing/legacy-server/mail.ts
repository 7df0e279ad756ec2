import { PICTURE, type Files } from './files';
import { table } from './table';
import { matching, NOW, paged, Refusal, required, type Routes, type Row } from './wire';

const MAILBOXES = [
  { id: 3, emailName: '采购邮箱', tableName: 'email_buy', authorSendData: '1' },
  { id: '4', emailName: '公告邮箱', tableName: 'email_news', authorSendData: null },
];
const SENDER = { pid: 3, senderName: '采购部', senderAddr: 'buy@corp.test' };

const RECEIVED =
  'tableName fromUserName fromUserAddr subject sendTime isRead content attachment toPerson ccPerson';
const SENT =
  'emailId toPerson ccPerson subject createByName createDate content senderName emailAdress attachments';

export function mail(files: Files) {
  const quote = files.put(
    '报价单.txt',
    'text/plain',
    Buffer.from('每箱 12 元'),
    files.bases.guarded,
  );
  const logo = files.put('logo.png', 'image/png', PICTURE);
  const received = table('id', RECEIVED, [
    {
      id: 1864000000000000031n,
      tableName: 'email_buy',
      fromUserName: '供应商',
      fromUserAddr: 'sales@vendor.example',
      toPerson: SENDER.senderAddr,
      subject: '十二月报价',
      sendTime: '2026-12-01 09:30:00',
      isRead: 0,
      content: `<p>报价见附件</p><img alt="标志" src="${logo.url}">`,
      attachment: quote.url,
    },
    { id: 30, tableName: 'email_buy', fromUserAddr: 'bare@vendor.example', isRead: '1' },
  ]);
  const sender = { id: 12, ...SENDER };
  const sent = table('id', SENT);
  const templates = table('id', 'emailId tmpContent');

  function inbox({ tableName }: Row) {
    if (!MAILBOXES.some((box) => box.tableName === tableName)) throw new Refusal(402, '邮箱不存在');
    return received.rows.filter((row) => row.tableName === tableName);
  }

  const routes: Routes = {
    'GET /emailInfo/userEmailList': ({ user }) => (user.loginName === 'qian' ? [] : MAILBOXES),
    'POST /moduleTab/emailUnRead': ({ body }) =>
      inbox(body).filter((row) => !Number(row.isRead)).length,
    'POST /moduleTab/emailDataList': ({ body }) => {
      const words: string[] = body.subjectList ?? [];
      const found = matching(inbox(body), body, 'fromUserName', 'fromUserAddr').filter((row) =>
        words.every((word) => row.subject?.includes(word)),
      );
      return paged(found, body.pageStart, body.pageSize);
    },
    'POST /moduleTab/emailInfoDetail': ({ body }) =>
      Object.assign(received.find(body.id), { isRead: 1 }),
    'POST /moduleTab/deleteEmailData': ({ body }) => received.remove(body.id),
    'POST /moduleTab/deleteEmailDataBatch': ({ body }) => received.remove(body.ids),
    'GET /moduleTab/proFilter/{id}': () => ({ list: [{ id: 1, prodCode: 'P01', subject: null }] }),
    'GET /sendInfo/replyAuthor/{id}': ({ id }) => {
      if (id !== '3') throw new Refusal(506, '无发件权限');
    },
    'GET /sendInfo/getSender/{id}': () => sender,
    'GET /sendInfo/getSendInfoByEmailId/{id}': () => sender,
    'POST /sendInfo/saveSendInfo': ({ body }) => {
      sender.senderName = body.senderName;
    },
    'GET /sendTemplate/getTmp/{id}': ({ id }) =>
      templates.rows.find(({ emailId }) => String(emailId) === id) ?? null,
    'POST /sendTemplate/saveTmp': ({ body }) => {
      if (!body.id) return templates.add(body);
      templates.update(body);
      return templates.find(body.id).id;
    },
    'GET /sendTopersonHistory/recentContractV2': ({ query }) => {
      const contacts = matching([{ toPersonAddr: 'old@vendor.example' }], query, 'toPersonAddr');
      const { page, pages, list } = paged(contacts, query.pageStart, query.pageSize);
      return { page, pages, list };
    },
    'GET /sendTopersonHistory/allUserEmail': () => ['lin@corp.test', 'qian@corp.test'],
    'GET /sysUser/findAllUserEmail': () => ({ list: ['lin@corp.test', 'qian@corp.test'] }),
    'GET /sysUser/findNoUseEmail': () => ({ list: ['gone@corp.test'] }),
    'POST /sendData/findQueryList': ({ body }) =>
      paged(
        matching(sent.rows, body, 'emailId', 'subject', 'toPerson'),
        body.pageStart,
        body.pageSize,
      ),
    'GET /sendData/{id}': ({ id }) => sent.find(id),
    'POST /sendData/getHasSendCount': () => sent.rows.length,
    'GET /sendData/reply': ({ query }) => {
      const { fromUserAddr, subject, content } = received.find(query.id);
      return { fromUserAddr, subject: `回复：${subject}`, content };
    },
    'GET /sendData/forward': ({ query }) => {
      const { subject, content, attachment } = received.find(query.id);
      return { subject: `转发：${subject}`, content, attachment };
    },
    'POST /sendData/saveSendData': ({ body, user }) => {
      required(body, 'emailId', 'toPerson', 'sendFlag');
      sent.add({ ...body, createByName: user.name, emailAdress: body.senderAddr, createDate: NOW });
    },
  };

  return { received, sent, templates, routes };
}
