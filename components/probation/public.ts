export { OwnProbations } from './own-probations';
