export { sanitise } from './parsing/sanitise';
export { findMailboxesOf, findMailboxFor, isInUse, requireMailbox } from './policy';
export { auditOutsider } from './reading/find-mail';
export { showSent } from './sending/find-sent';
export { sentMails, sentRecipients } from './sending/tables';
export { outsiderSendAction, sendFrom } from './sending/write-mail';
export { mailboxes, type Mailbox } from './tables';
