export { findMailboxesOf, isInUse } from './policy';
export { showSent } from './sending/find-sent';
export { sentMails, sentRecipients } from './sending/tables';
export { sendFrom } from './sending/write-mail';
export { mailboxes, type Mailbox } from './tables';
