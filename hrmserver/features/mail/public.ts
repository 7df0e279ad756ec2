export { sentChanged } from './live';
export { sanitise } from './parsing/sanitise';
export { findMailboxesOf, findMailboxFor, isInUse, requireMailbox } from './policy';
export { eraseSent } from './sending/erase-sent';
export { matchingSent, requireSent, showSent } from './sending/find-sent';
export { sentMails } from './sending/tables';
export { outsiderSendAction, sendFrom } from './sending/write-mail';
export { mailboxes } from './tables';
