// Where Claude Code compacts by itself.
import type { Usage } from '../link/agent-link.ts';
import type { Measure } from './mod-protocol.ts';

// It treats a larger window as this one, keeps room for the summary, and compacts a margin short of the rest.
const LARGEST_COMPACTION_WINDOW = 400_000;
const SUMMARY_RESERVE = 20_000;
const MARGIN = 13_000;

const thresholdIn = (window: number): number => window - SUMMARY_RESERVE - MARGIN;

/** The threshold that it reports leaves out the user's percentage, which is of the whole window, and at first the largest window. */
export function usageFrom({ window, threshold, isSettled, percent = '', cacheWarmUntil }: Measure): Usage {
  if (threshold === undefined) return { window, cacheWarmUntil };
  const share = Number.parseFloat(percent) / 100;
  const usual = isSettled ? threshold : thresholdIn(LARGEST_COMPACTION_WINDOW);
  const compactsAt = Math.min(threshold, share > 0 ? Math.floor((threshold + MARGIN) * share) : usual);
  return { window, compactsAt, cacheWarmUntil };
}

/** For when no mod can ask it. */
export function estimatedUsage(window: number, env: NodeJS.ProcessEnv): Usage {
  const chosen = Number(env.CLAUDE_CODE_AUTO_COMPACT_WINDOW);
  const threshold = thresholdIn(Math.min(window, chosen || window));
  return usageFrom({ window, threshold, isSettled: chosen > 0, percent: env.CLAUDE_AUTOCOMPACT_PCT_OVERRIDE });
}
