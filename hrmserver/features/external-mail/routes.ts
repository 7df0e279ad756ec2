import { handle, type Route } from '@/hrmserver/platform/http/route';
import {
  getExternalMail,
  getNeedInfo,
  listExternalMail,
  sendExternalMail,
} from '@/lib/contract/external-mail';
import { findExternalMail, findExternalPage } from './find-external';
import { sendExternal } from './send-external';
import { startMail } from './start-mail';

export const externalMailRoutes: Route[] = [
  handle(getNeedInfo, (caller) => startMail(caller, caller.input)),
  handle(sendExternalMail, (caller) => sendExternal(caller, caller.input)),
  handle(listExternalMail, (caller) => findExternalPage(caller, caller.input)),
  handle(getExternalMail, (caller) => findExternalMail(caller, caller.input.id)),
];
