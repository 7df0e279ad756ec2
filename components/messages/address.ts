export const MY_MESSAGES = '/system/myMsg';
