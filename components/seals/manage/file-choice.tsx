import AttachFile from '@mui/icons-material/AttachFile';
import type { ReactNode } from 'react';
import { Field, type FieldProps } from '@/components/ui/form/field';
import { FileButton } from '@/components/ui/upload/file-drop';

interface FileChoiceProps extends Omit<FieldProps, 'name'> {
  accept: string;
  /** It is sent with the form, never stored as an upload that its uploader could fetch again. */
  onFile: (file: File) => void;
}

/** The form's `file` holds the chosen file's name. */
export function FileChoice({ accept, onFile, ...field }: FileChoiceProps): ReactNode {
  return (
    <Field<string> name="file" {...field}>
      {({ id, value, onChange }) => (
        <FileButton
          id={id}
          accept={accept}
          startIcon={<AttachFile />}
          onFiles={([file]) => {
            if (!file) return;
            onFile(file);
            onChange(file.name);
          }}
          sx={{ minHeight: 44, fontWeight: 400, borderStyle: 'dashed' }}
        >
          <span translate="no">{value || accept.replaceAll(',', ' ')}</span>
        </FileButton>
      )}
    </Field>
  );
}
