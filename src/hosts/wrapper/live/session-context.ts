import type { AgentLink } from '../../../agents/link/agent-link.ts';
import type { Settings } from '../../../settings/definitions.ts';
import type { Messages } from '../../../ui/messages.ts';
import type { ReviewWindow } from '../../../ui/review/review-window.ts';
import type { Receipts } from '../compaction/receipts.ts';
import type { Presence } from './launch-recorder.ts';
import type { LiveSession } from './live-session.ts';

/** What a flow needs of the running session. */
export interface SessionContext {
  agentName: string;
  project: string;
  settings: Settings;
  link: AgentLink;
  live: LiveSession;
  window: ReviewWindow;
  messages: Messages;
  receipts: Receipts;
  presence: Presence;
}
