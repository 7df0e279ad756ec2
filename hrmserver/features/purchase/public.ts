export { findPayable, payByClaim, releaseClaim, type Payable } from './paying';
