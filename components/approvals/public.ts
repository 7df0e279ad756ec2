export { TodoCard } from './todo-card';
