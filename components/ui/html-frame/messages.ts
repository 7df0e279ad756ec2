import { defineMessages } from '@/lib/client/i18n';

export const frameMessages = defineMessages({
  zh: { imagesHeld: '为保护隐私，外部图片未加载。', showImages: '显示图片' },
  en: {
    imagesHeld: 'Remote images are held back to protect your privacy.',
    showImages: 'Show images',
  },
});
