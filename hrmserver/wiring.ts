import { demoCompanyModule } from './demo/company';
import { demoRightsModule } from './demo/rights';
import { accessRequestsModule } from './features/access-requests/module';
import { approvalsModule } from './features/approvals/module';
import { calendarModule } from './features/calendar/module';
import { chatModule } from './features/chat/module';
import { checklistsModule } from './features/checklists/module';
import { claimsModule } from './features/claims/module';
import { codegenModule } from './features/codegen/module';
import { contractsModule } from './features/contracts/module';
import { diskModule } from './features/disk/module';
import { evaluationModule } from './features/evaluation/module';
import { externalMailModule } from './features/external-mail/module';
import { greetingsModule } from './features/greetings/module';
import { interviewsModule } from './features/interviews/module';
import { jobChangesModule } from './features/job-changes/module';
import { leaveModule } from './features/leave/module';
import { mailModule } from './features/mail/module';
import { meetingsModule } from './features/meetings/module';
import { menuClicksModule } from './features/menu-clicks/module';
import { noticesModule } from './features/notices/module';
import { okrModule } from './features/okr/module';
import { onboardingModule } from './features/onboarding/module';
import { ldapModule } from './features/organisation/ldap/module';
import { organisationModule } from './features/organisation/module';
import { payModule } from './features/pay/module';
import { probationModule } from './features/probation/module';
import { purchaseModule } from './features/purchase/module';
import { recordingsModule } from './features/recordings/module';
import { sealsModule } from './features/seals/module';
import { secondHandModule } from './features/second-hand/module';
import { setUpModule } from './features/set-up/module';
import { slidesModule } from './features/slides/module';
import { suggestionsModule } from './features/suggestions/module';
import { systemsModule } from './features/systems/module';
import { accessModule } from './platform/access/module';
import { accountsModule } from './platform/accounts/module';
import { ownAccountModule } from './platform/accounts/own-account';
import { auditModule } from './platform/audit/module';
import { backupModule } from './platform/backup/module';
import { configurationModule } from './platform/configuration/module';
import { databaseModule } from './platform/database/module';
import { dictionariesModule } from './platform/dictionaries/module';
import { directoryModule } from './platform/directory/module';
import { serverModule } from './platform/http/module';
import { identityModule } from './platform/identity/module';
import { importsModule } from './platform/imports/module';
import { mailerModule } from './platform/mailer/module';
import { menuManagementModule } from './platform/menus/management';
import { menusModule } from './platform/menus/module';
import { messagesModule } from './platform/messages/module';
import type { Module } from './platform/module';
import { outboxModule } from './platform/outbox/module';
import { searchModule } from './platform/search/module';
import { ssoModule } from './platform/sso/module';
import { statusModule } from './platform/status/module';
import { storageModule } from './platform/storage/module';

/** Every part of the server, lower layers first. */
export const modules: readonly Module[] = [
  serverModule,
  databaseModule,
  backupModule,
  menusModule,
  identityModule,
  ssoModule,
  directoryModule,
  dictionariesModule,
  configurationModule,
  accountsModule,
  ownAccountModule,
  accessModule,
  menuManagementModule,
  auditModule,
  storageModule,
  importsModule,
  outboxModule,
  statusModule,
  mailerModule,
  searchModule,
  demoCompanyModule,
  messagesModule,
  organisationModule,
  ldapModule,
  calendarModule,
  approvalsModule,
  leaveModule,
  systemsModule,
  accessRequestsModule,
  secondHandModule,
  purchaseModule,
  claimsModule,
  sealsModule,
  contractsModule,
  slidesModule,
  recordingsModule,
  meetingsModule,
  suggestionsModule,
  demoRightsModule,
  menuClicksModule,
  noticesModule,
  mailModule,
  externalMailModule,
  checklistsModule,
  onboardingModule,
  jobChangesModule,
  interviewsModule,
  evaluationModule,
  okrModule,
  probationModule,
  payModule,
  diskModule,
  chatModule,
  greetingsModule,
  setUpModule,
  codegenModule,
];
