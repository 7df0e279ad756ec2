export { findHeld, holdRoom, releaseRoom } from './for-interviews';
export { findEngagements } from './plan';
export { meetings } from './tables';
