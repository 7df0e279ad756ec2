export { countOpenItTasks } from './find';
export { closeChecklist, openChecklist } from './open';
