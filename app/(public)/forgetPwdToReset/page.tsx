export { default } from '../resetPassword/page';
