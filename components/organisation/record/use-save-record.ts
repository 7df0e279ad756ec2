import { useState } from 'react';
import { api } from '@/lib/client/api';
import { updateOwnRecord, updateStaff } from '@/lib/contract/staff';
import { ownFields } from '@/lib/contract/staff-fields';
import { useSaved } from '../use-saved';
import type { StaffRecord } from './sections';

/** Saves some fields over the record as it was when the form opened. */
export function useSaveRecord(
  record: StaffRecord,
  onClose: () => void,
): (fields: object) => Promise<unknown> {
  const saved = useSaved(onClose);
  const [{ id, version, actions }] = useState(record);
  return (fields) => {
    const isOwn =
      actions.includes('editOwn') && Object.keys(fields).every((name) => name in ownFields.shape);
    return saved(
      api(
        isOwn ? updateOwnRecord : updateStaff,
        { ...fields, version, ...(!isOwn && { id }) },
        { quiet: true },
      ),
    );
  };
}
