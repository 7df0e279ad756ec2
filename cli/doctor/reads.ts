import type { Call } from '@/lib/contract/call';
import { pageNoticeGroups } from '@/lib/contract/chat';
import { listConfigs } from '@/lib/contract/configuration';
import { listDictEntriesWithFiles } from '@/lib/contract/dictionary-editing';
import { findPeople } from '@/lib/contract/directory';
import { getNeedInfo, listExternalMail } from '@/lib/contract/external-mail';
import { listChatGroups, listGreetings, listGreetingTemplates } from '@/lib/contract/greetings';
import { countUnread, listReceivedMail } from '@/lib/contract/mail';
import {
  listKnownAddresses,
  listRecentContacts,
  listUnusableAddresses,
} from '@/lib/contract/mail-contacts';
import { getSendTemplate } from '@/lib/contract/mail-send-template';
import { countSentMail, getSender, listSentMail } from '@/lib/contract/mail-sending';
import { countClicks, listClicks } from '@/lib/contract/menu-clicks';
import { listRecordings, listRecordingTags } from '@/lib/contract/recordings';
import { listSlides } from '@/lib/contract/slides';
import { listSystems, listSystemTypes } from '@/lib/contract/systems';

/** A call that changes nothing, with its request. Opening a mail is not one: it marks it as read. */
export type Reading = [Call, object];

const PAGE = { page: 1, limit: 10 };
const MAIL_PAGE = { pageStart: 1, pageSize: 10 };

/** What a screen asks for as it opens. */
export function readingsOf(screen: string, loginName: string): Reading[] {
  const dictionaries: Reading[] = [[listDictEntriesWithFiles, PAGE]];
  const recordings: Reading[] = [
    [listRecordings, { ...PAGE, loginName }],
    [listRecordingTags, {}],
    [findPeople, {}],
  ];
  const byScreen: Record<string, Reading[]> = {
    '/externalMail/write': [[getNeedInfo, {}]],
    '/externalMail/sent': [[listExternalMail, PAGE]],
    '/welfare/wish': [
      [listGreetings, { ...PAGE, type: 2, sort: 'create_date', order: 'desc' }],
      [listChatGroups, {}],
    ],
    '/welfare/template': [[listGreetingTemplates, PAGE]],
    '/welfare/noticeGroup': [[pageNoticeGroups, PAGE]],
    '/meeting/record': recordings,
    '/metRecord': recordings,
    '/system/dict': dictionaries,
    '/system/dict-data/index/{id}': dictionaries,
    '/system/config': [[listConfigs, PAGE]],
    '/system/systems': [
      [listSystems, PAGE],
      [listSystemTypes, {}],
    ],
    '/system/slides': [[listSlides, PAGE]],
    '/tpMenu/index': [
      [listClicks, PAGE],
      [countClicks, PAGE],
    ],
  };
  return byScreen[screen] ?? [];
}

export function mailReadings(mailbox: {
  id: string;
  tableName: string;
  authorSendData: string;
}): Reading[] {
  const { id, tableName } = mailbox;
  const writing: Reading[] = [
    [getSender, { id }],
    [getSendTemplate, { id }],
    [listSentMail, { ...MAIL_PAGE, emailId: id }],
    [countSentMail, { emailId: id }],
    [listRecentContacts, { ...MAIL_PAGE, emailId: id }],
    [listKnownAddresses, {}],
    [listUnusableAddresses, {}],
  ];
  return [
    [countUnread, { tableName }],
    [listReceivedMail, { ...MAIL_PAGE, tableName }],
    ...(mailbox.authorSendData === '1' ? writing : []),
  ];
}
