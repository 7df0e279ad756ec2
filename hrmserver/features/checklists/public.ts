export { countOpenItTasks } from './find';
export { closeChecklist, openChecklist } from './open';
export { finishDemoTasks } from './demo';
export { checklists } from './tables';
