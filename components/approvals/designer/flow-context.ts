import { createContext, use } from 'react';
import type { FormField, getKindDraft } from '@/lib/contract/approval-design';
import type { ReplyOf } from '@/lib/contract/call';

export type Draft = ReplyOf<typeof getKindDraft>;

/** What every part of a flow's drawing can ask. */
export interface FlowContextValue {
  form: FormField[];
  names: Record<'people' | 'role' | 'post' | 'department', { id: string; name: string }[]>;
  /** The keys of the steps and branches that stop it being published. */
  faulty: string[];
  /** Opens the settings of a step or branch. */
  open: (key: string) => void;
  addPeople: (people: Draft['people']) => void;
}

export const FlowContext = createContext<FlowContextValue | undefined>(undefined);

export function useFlow(): FlowContextValue {
  const flow = use(FlowContext);
  if (!flow) throw new Error('useFlow works only inside the flow editor');
  return flow;
}
