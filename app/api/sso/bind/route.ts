export { bind as POST } from '@/lib/bff/sso/bind';
