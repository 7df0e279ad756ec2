import type { Files } from './files';
import { table } from './table';
import { matching, paged, required, type Routes, type Row } from './wire';

const SENT =
  'emailId toPerson ccPerson subject createByName createDate content senderName emailAdress attachments ' +
  'type interviewerId templateType staffId internId interviewinfoId';

export function externalMail(files: Files) {
  const directions = files.put('路线.txt', 'text/plain', Buffer.from('三号门'));
  const sent = table('id', SENT);

  const draft = ({ templateType }: Row) => ({
    emailSendInfo: { pid: 5, senderName: '招聘组', senderAddr: 'jobs@corp.test' },
    content: templateType ? '<p>诚邀您参加面试</p>' : null,
    attachments: templateType ? directions.url : null,
  });

  const routes: Routes = {
    'GET /email/draft': ({ query }) => draft(query),
    'POST /email/external/getNeedInfo': ({ body }) => draft(body),
    'POST /email/external/send': ({ body, user }) => {
      required(body, 'toPerson');
      sent.add({ ...body, createByName: user.name, emailAdress: body.senderAddr });
    },
    'POST /sentData/list': ({ body }) => {
      const found = matching(sent.rows, body, 'subject', 'toPerson');
      const { list, total } = paged(found, body.pageStart, body.pageSize);
      return { list, total };
    },
    'POST /sentData/info': ({ body }) => sent.find(body.id),
  };

  return { sent, routes };
}
