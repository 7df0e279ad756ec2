export { Slideshow } from './slideshow';
