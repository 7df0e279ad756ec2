export { CataloguePicker } from './staff/catalogue-picker';
