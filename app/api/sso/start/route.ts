export { start as GET } from '@/lib/bff/sso/sign-on';
