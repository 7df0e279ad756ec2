import dynamic from 'next/dynamic';
import type { Screen } from '../screen';

export const previewScreens: Screen[] = [
  {
    path: '/file/filePreview',
    aliases: ['/pdf'],
    access: 'signedIn',
    title: { zh: '文件预览', en: 'File preview' },
    tabQuery: ['url'],
    component: dynamic(() => import('./preview-screen').then((module) => module.PreviewScreen)),
  },
];
