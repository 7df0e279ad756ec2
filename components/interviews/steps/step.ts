import type { Detail, Round } from '../parts';

export interface Letter {
  templateType: 'interview' | 'offer' | 'refusal' | 'general';
  roundId?: string;
}

export interface Step {
  kind: 'round' | 'feedback' | 'offered' | 'rejected' | 'withdrawn';
  /** As they were when the dialog opened. */
  candidate: Detail;
  round?: Round;
}

export interface StepProps {
  step: Step;
  /** Waits for the write, closes, and opens the letter that it resolves to. */
  finish: (writing: Promise<Letter | undefined>) => Promise<void>;
  onClose: () => void;
}
