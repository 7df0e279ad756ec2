export { logout as POST } from '@/lib/bff/logout';
