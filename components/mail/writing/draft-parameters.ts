/** The query parameters that say which mail the compose screen starts from. Each has its own tab. */
export const DRAFT_PARAMETERS = ['id', 'tableName', 'type', 'hasSendId', 'draftId'];

/** Names the draft that a tab has since saved, so that a reload finds it. It makes no new tab. */
export const SAVED_PARAMETER = 'saved';
