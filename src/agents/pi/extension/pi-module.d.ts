// pi hands its own code to an extension that imports this.
declare module '@earendil-works/pi-coding-agent' {
  type Message = import('./pi.ts').Message;

  export const DEFAULT_COMPACTION_SETTINGS: { reserveTokens: number };
  export function convertToLlm(messages: Message[]): Message[];
  export function estimateTokens(message: Message): number;

  export class AgentSession {
    readonly sessionManager: import('./pi.ts').SessionManager;
    readonly settingsManager: { getCompactionSettings(model: unknown): { keepRecentTokens: number } };
    compact(customInstructions?: string): Promise<unknown>;
  }
}
