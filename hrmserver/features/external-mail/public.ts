export { findMailAbout, forgetMailAbout } from './about-someone';
export { linkDemoMail } from './demo';
