export { health as GET } from '@/lib/bff/health';
