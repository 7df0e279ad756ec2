export { logout as POST } from '@/lib/bff/logout';
export { afterCentralLogout as GET } from '@/lib/bff/sso/central';
