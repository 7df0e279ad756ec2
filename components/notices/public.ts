export { NoticeCarousel } from './carousel';
