export { ObjectivesOf } from './objectives-of';
