import Box from '@mui/material/Box';
import Button from '@mui/material/Button';
import Typography from '@mui/material/Typography';
import { useState, type ReactNode } from 'react';
import { DepartmentPicker } from '@/components/ui/department-picker';
import { useMessages } from '@/components/ui/locale';
import { Select } from '@/components/ui/select';
import { useAction } from '@/components/ui/use-call';
import { UserPicker } from '@/components/ui/user-picker';
import { api } from '@/lib/client/api';
import type { DiskRight } from '@/lib/contract/disk';
import { shareItem } from '@/lib/contract/disk-sharing';
import { sharingMessages } from './messages';
import { RightSelect } from './right-select';

interface AddShareProps {
  id: string;
  /** The ids of people, or of one department. */
  chosen: string[];
  onChoose: (ids: string[]) => void;
  onChanged: () => Promise<void>;
}

export function AddShare({ id, chosen, onChoose, onChanged }: AddShareProps): ReactNode {
  const t = useMessages(sharingMessages);
  const [kind, setKind] = useState('userIds');
  const [right, setRight] = useState<DiskRight>('download');
  const add = useAction(async () => {
    await api(shareItem, { id, right, [kind]: chosen });
    onChoose([]);
    await onChanged();
  });

  return (
    <div>
      <Box sx={{ display: 'flex', flexWrap: 'wrap', alignItems: 'flex-start', gap: 1 }}>
        <Select
          label={t.kind}
          value={kind}
          options={[
            { value: 'userIds', label: t.people },
            { value: 'deptIds', label: t.department },
          ]}
          onChange={(next) => {
            setKind(next);
            onChoose([]);
          }}
        />
        <Box sx={{ flex: '1 1 180px', minWidth: 0 }}>
          {kind === 'userIds' ? (
            <UserPicker
              multiple
              aria-label={t.addPeople}
              placeholder={t.addPeople}
              value={chosen}
              onChange={onChoose}
            />
          ) : (
            <DepartmentPicker
              aria-label={t.addDepartment}
              placeholder={t.addDepartment}
              value={chosen[0] ?? null}
              onChange={(deptId) => onChoose(deptId ? [deptId] : [])}
            />
          )}
        </Box>
        <RightSelect label={t.right} value={right} onChange={setRight} />
        <Button
          variant="contained"
          color="primary"
          disabled={chosen.length === 0}
          loading={add.isRunning}
          onClick={() => add.run()}
        >
          {t.add}
        </Button>
      </Box>
      <Typography variant="body2" color="textSecondary" sx={{ mt: 0.75 }}>
        {t[`${right}Hint`]}
      </Typography>
    </div>
  );
}
