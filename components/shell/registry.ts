import dynamic from 'next/dynamic';
import { accessScreens } from '@/components/access-requests/screens';
import { accountScreens } from '@/components/accounts/screens';
import { approvalScreens } from '@/components/approvals/screens';
import { calendarScreens } from '@/components/calendar/screens';
import { chatScreens } from '@/components/chat/screens';
import { checklistScreens } from '@/components/checklists/screens';
import { claimScreens } from '@/components/claims/screens';
import { codegenScreens } from '@/components/codegen/screens';
import { configurationScreens } from '@/components/configuration/screens';
import { contractScreens } from '@/components/contracts/screens';
import { dictionaryScreens } from '@/components/dictionaries/screens';
import { diskScreens } from '@/components/disk/screens';
import { evaluationScreens } from '@/components/evaluation/screens';
import { externalMailScreens } from '@/components/external-mail/screens';
import { greetingScreens } from '@/components/greetings/screens';
import { homeScreens } from '@/components/home/screens';
import { interviewScreens } from '@/components/interviews/screens';
import { jobChangeScreens } from '@/components/job-changes/screens';
import { logScreens } from '@/components/logs/screens';
import { leaveScreens } from '@/components/leave/screens';
import { mailScreens } from '@/components/mail/screens';
import { mailboxScreens } from '@/components/mailboxes/screens';
import { meetingScreens } from '@/components/meetings/screens';
import { menuClickScreens } from '@/components/menu-clicks/screens';
import { messageScreens } from '@/components/messages/screens';
import { noticeScreens } from '@/components/notices/screens';
import { okrScreens } from '@/components/okr/screens';
import { onboardingScreens } from '@/components/onboarding/screens';
import { payScreens } from '@/components/pay/screens';
import { probationScreens } from '@/components/probation/screens';
import { purchaseScreens } from '@/components/purchase/screens';
import { organisationScreens } from '@/components/organisation/screens';
import { outboxScreens } from '@/components/outbox/screens';
import { ownMenuScreens } from '@/components/own-menu/screens';
import { recordingScreens } from '@/components/recordings/screens';
import { rightsScreens } from '@/components/rights/screens';
import { sessionScreens } from '@/components/session/screens';
import { sealScreens } from '@/components/seals/screens';
import { secondHandScreens } from '@/components/second-hand/screens';
import { slideScreens } from '@/components/slides/screens';
import { statusScreens } from '@/components/status/screens';
import { suggestionScreens } from '@/components/suggestions/screens';
import { systemSenderScreens } from '@/components/system-sender/screens';
import { systemScreens } from '@/components/systems/screens';
import { previewScreens } from '@/components/ui/preview/screens';
import type { Screen } from '@/components/ui/screen';
import { UNAVAILABLE } from '@/lib/common/existing-server';
import { NOT_FOUND, NOT_YOURS } from './routing';

/** Every screen of the console. A feature joins by adding its list here. */
export const SCREENS: Screen[] = [
  ...homeScreens,
  ...sessionScreens,
  ...ownMenuScreens,
  ...mailScreens,
  ...externalMailScreens,
  ...diskScreens,
  ...messageScreens,
  ...organisationScreens,
  ...jobChangeScreens,
  ...interviewScreens,
  ...meetingScreens,
  ...evaluationScreens,
  ...okrScreens,
  ...probationScreens,
  ...payScreens,
  ...recordingScreens,
  ...suggestionScreens,
  ...approvalScreens,
  ...accessScreens,
  ...leaveScreens,
  ...secondHandScreens,
  ...purchaseScreens,
  ...claimScreens,
  ...sealScreens,
  ...contractScreens,
  ...checklistScreens,
  ...onboardingScreens,
  ...accountScreens,
  ...dictionaryScreens,
  ...configurationScreens,
  ...systemScreens,
  ...slideScreens,
  ...noticeScreens,
  ...calendarScreens,
  ...greetingScreens,
  ...chatScreens,
  ...codegenScreens,
  ...mailboxScreens,
  ...systemSenderScreens,
  ...outboxScreens,
  ...statusScreens,
  ...logScreens,
  ...rightsScreens,
  ...menuClickScreens,
  ...previewScreens,
  {
    path: `${UNAVAILABLE}/{entry}`,
    component: dynamic(() => import('./dead-ends').then((module) => module.Unavailable)),
  },
  {
    path: NOT_FOUND,
    access: 'signedIn',
    title: { zh: '页面不存在', en: 'Page not found' },
    component: dynamic(() => import('./dead-ends').then((module) => module.NotFound)),
  },
  {
    path: NOT_YOURS,
    access: 'signedIn',
    title: { zh: '无权访问', en: 'No access' },
    component: dynamic(() => import('./dead-ends').then((module) => module.NotYours)),
  },
];
