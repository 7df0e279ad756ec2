export { callback as GET } from '@/lib/bff/sso/sign-on';
