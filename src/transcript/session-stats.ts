import type { SessionEvent } from './events.ts';

/** What a transcript says of its session beyond the handoff. */
export interface SessionStatus {
  /** The session that the records themselves name. */
  recordedId?: string;
  /** Absent before the first reply, and between a compaction and the next reply. */
  contextTokens?: number;
  contextWindow?: number;
  model?: string;
  provider?: string;
  /** When the model last replied, in milliseconds since the epoch. */
  lastReplyAt?: number;
  /** Grows with each prompt, reply and tool call, but not with bookkeeping records or built-in commands. */
  activity: number;
  /** A /goal has been set, and is neither met nor cleared. */
  hasGoal?: boolean;
  /** The transcript of a running session can no longer be read, so the rest is as it last was. */
  isLost?: boolean;
  /** Our handoffs that the transcript shows to have arrived, with every part. */
  received: { id: string; characters: number }[];
  /** The agent's own summary from its latest compaction, if that is readable. */
  summary?: string;
  /** What could not be read, in words for the user. */
  notices: string[];
}

/** A session's figures. Unlike its handoff, they do not go back with a rewind. */
export class SessionStats {
  /** Until there is anything to hand off. */
  isBlank = true;
  readonly figures: Omit<SessionStatus, 'received' | 'notices'> = { activity: 0 };

  take(event: SessionEvent): void {
    const { figures } = this;
    if (event.isOffBranch) return;
    switch (event.type) {
      case 'user-words':
      case 'reply':
      case 'tool-call':
        this.isBlank = false;
        if (event.type === 'user-words' && event.channel === 'goal') figures.hasGoal = true;
        // The text after /compact belongs to the compaction, and is no turn that the handoff has missed.
        if (event.type !== 'user-words' || event.channel !== 'focus') figures.activity++;
        break;
      case 'goal-ended':
        figures.hasGoal = false;
        break;
      case 'injected':
        this.isBlank = false;
        break;
      case 'usage':
        figures.contextTokens = event.tokens ?? figures.contextTokens;
        figures.contextWindow = event.window ?? figures.contextWindow;
        figures.model = event.model ?? figures.model;
        figures.provider = event.provider ?? figures.provider;
        figures.lastReplyAt = event.repliedAt ?? figures.lastReplyAt;
        break;
      case 'compaction':
      case 'next-session':
      case 'clear':
        figures.contextTokens = undefined;
        figures.hasGoal &&= event.type === 'compaction';
        figures.summary = event.type === 'compaction' ? event.summary : undefined;
        break;
    }
  }
}
