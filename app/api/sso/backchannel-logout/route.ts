export { backchannelLogout as POST } from '@/lib/bff/sso/backchannel-logout';
