export { findPayable, payByClaim, releaseClaim } from './paying';
