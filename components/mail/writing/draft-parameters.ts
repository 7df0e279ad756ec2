/** The query parameters that say which mail the compose screen starts from. */
export const DRAFT_PARAMETERS = ['id', 'tableName', 'type', 'hasSendId'];
