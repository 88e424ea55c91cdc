import type { AgentLink } from '../../../agents/link/agent-link.ts';
import type { Settings } from '../../../settings/definitions.ts';
import type { Messages } from '../../../ui/messages.ts';
import type { ReviewWindow } from '../../../ui/review/review-window.ts';
import type { Presence } from '../launch/launch-recorder.ts';
import type { LiveSession } from '../live/live-session.ts';
import type { Receipts } from './receipts.ts';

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
