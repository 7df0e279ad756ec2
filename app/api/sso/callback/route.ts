export { callback as GET } from '@/lib/bff/sso/sign-on';
// CAS reports a logout to the address that it sent the ticket to.
export { backchannelLogout as POST } from '@/lib/bff/sso/backchannel-logout';
