// All that the lifecycle knows. It is JSON, so that installed hooks can store it between one call and the next.
import type { Route, SessionRef, Trigger } from '../agents/agent-event.ts';

/** Stands for whoever waits for an answer: the agent, the review, another wrapper. */
export type CallId = number;

/** When an agent takes text. A `notice` is a prompt that no person sent. */
export type Moment = 'start' | 'compaction' | 'summary' | 'prompt' | 'notice' | 'tool' | 'turn-end';

/** A handoff on its way to the agent. It enters the state only once it is on the disk. */
export interface Delivery {
  id: string;
  text: string;
  /** The skills and instruction files that the conversation had loaded. They follow the text. */
  instructions?: string;
  /** The session that it was made from. */
  source: string;
  /** A `left-over` was armed in a launch that has ended. An `addition` is any other that the user has asked for. */
  purpose: 'replace' | 'supplement' | 'background' | 'left-over' | 'addition';
  /** When it may go. A supplement goes as soon as its compaction allows. */
  due?: Moment[];
  /** The only session that it may go to. */
  to?: string;
  /** The session whose history and marks its receiver takes over. */
  follows?: SessionRef;
  /** Shown while it waits, and the user can drop it. */
  offer?: string;
  focus?: string;
  /** The session's activity as the user saw it. More than this means that a turn is missing from the text. */
  activity?: number;
  /** Whether the agent is set to work once it has it. */
  continues?: boolean;
  /** It was sent before, and did not arrive. */
  isRepeat?: boolean;
}

/** One that has gone, and has not been read back from the transcript yet. */
export interface SentDelivery extends Delivery {
  sentAt: number;
  /** It is looked for at the next prompt, and sent again if it is missing. */
  isInDoubt: boolean;
}

/** A compaction that the agent waits on. */
export interface HeldCall {
  call: CallId;
  route: Route;
  trigger: Trigger;
}

/** Where a /compact stands. */
export type Phase =
  | { name: 'idle' }
  | {
      name: 'reviewing';
      held?: HeldCall;
      /** Unknown when the review was opened from the pane. */
      route?: Route;
      focus?: string;
      /** As in `cleared`. */
      waiting?: Delivery;
      isUnseen?: boolean;
      /** Clearing would end something, so the agent is to compact, and the handoff to follow its summary. */
      supplements?: boolean;
    }
  /** Saved, and waiting for the agent to compact or to clear. */
  | { name: 'armed'; waiting: Delivery }
  /** The agent has cleared, and starts its next session only with a prompt. */
  | { name: 'cleared'; waiting: Delivery }
  /** The user chose the agent's own compaction, and we have sent for it. */
  | { name: 'native'; isSupplemented?: boolean };

export interface State {
  session?: SessionRef;
  phase: Phase;
  /** An automatic compaction that waits for the review or, if `isUnseen`, only for the brief. */
  automatic?: HeldCall & { isUnseen: boolean };
  /** We were asked about the compaction that is under way. */
  isCompacting?: boolean;
  /** The agent's own summary is to get a supplement. */
  owed?: 'with-summary' | 'by-hook';
  pending: Delivery[];
  sent: SentDelivery[];
  /** Claimed text that no hook has fetched yet. The hooks of one occasion run side by side, and each takes a share. */
  parts: string[];
  /** The session whose /clear has been seen to. Codex's is heard of twice. */
  lastCleared?: string;
  wasResumed?: boolean;
}

export const INITIAL_STATE: State = { phase: { name: 'idle' }, pending: [], sent: [], parts: [] };

/** The reviewed handoff that is to take the conversation's place, and has not gone yet. */
export function waitingIn({ phase }: State): Delivery | undefined {
  return 'waiting' in phase ? phase.waiting : undefined;
}

/** Whether the next prompt or tool call has work to do. Otherwise the hooks' shell check starts no Node for it. */
export function isDue({ owed, pending, sent, parts }: State): boolean {
  return owed === 'by-hook' || pending.length + parts.length > 0 || sent.some(({ isInDoubt }) => isInDoubt);
}
