import { defineMessages } from '@/lib/client/i18n';

export const staffSheetMessages = defineMessages({
  zh: {
    import: '导入',
    importTitle: '导入员工',
    importLead: '按登录名新增或更新员工，留空的单元格保持原值。缺少的部门、岗位和职级会自动新建。',
    invite: '给新增的员工发送邀请邮件',
    row: '行',
    action: '操作',
    add: '新增',
    change: '更新',
    none: '不变',
    enable: '启用',
    disable: '停用',
    export: '导出',
    exportTitle: '导出员工',
    exportLead: '导出符合当前筛选条件的所有员工。文件修改后可以再导入，每次导出都会记入审计日志。',
    reveal: '包含完整的证件号码和银行账号',
  },
  en: {
    import: 'Import',
    importTitle: 'Import staff',
    importLead:
      'Adds or updates people by login name; an empty cell keeps what is there. Missing departments, posts and ranks are added.',
    invite: 'Mail an invitation to each new person',
    row: 'Row',
    action: 'Action',
    add: 'Add',
    change: 'Update',
    none: 'No change',
    enable: 'Enable',
    disable: 'Disable',
    export: 'Export',
    exportTitle: 'Export staff',
    exportLead:
      'Exports everyone who matches the filters. The file can be edited and imported again. Each export goes in the audit log.',
    reveal: 'Include ID and bank numbers in full',
  },
});
