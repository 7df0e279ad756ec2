export { countOpenItTasks } from './find';
export { addStaffTasks, closeChecklist, openChecklist } from './open';
export { finishDemoTasks } from './demo';
export { checklists } from './tables';
