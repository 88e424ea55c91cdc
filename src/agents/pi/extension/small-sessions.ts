// pi refuses a /compact, before it asks any extension, while all of the conversation would be kept as recent. A handoff
// keeps none of it. No interface lifts that, so one method is wrapped; should pi change it, the refusal is simply back.
import { AgentSession, estimateTokens } from '@earendil-works/pi-coding-agent';
import type { SessionManager } from './pi.ts';

/** The first message is the least that pi summarises. */
function tokensToKeep(sessionManager: SessionManager): number {
  const { messages } = sessionManager.buildSessionProjection();
  const said = messages.filter(({ role }) => role !== 'system' && role !== 'compactionSummary');
  return said.slice(1).reduce((sum, message) => sum + estimateTokens(message), 0);
}

/** Returns the way to stop. */
export function compactAtAnySize(sessionManager: SessionManager): () => void {
  const { prototype } = AgentSession;
  const { compact } = prototype;
  prototype.compact = function (this: AgentSession, customInstructions) {
    if (this.sessionManager !== sessionManager) return compact.call(this, customInstructions);
    const { settingsManager } = this;
    const restore = (): boolean => Reflect.deleteProperty(settingsManager, 'getCompactionSettings');
    // For the one reading with which the compaction begins.
    settingsManager.getCompactionSettings = (model) => {
      restore();
      const settings = settingsManager.getCompactionSettings(model);
      return tokensToKeep(sessionManager) < settings.keepRecentTokens ? { ...settings, keepRecentTokens: 0 } : settings;
    };
    return compact.call(this, customInstructions).finally(restore);
  };
  return () => {
    prototype.compact = compact;
  };
}
