import type { Usage } from '../../link/agent-link.ts';
import type { ModelLimits } from '../protocol.ts';

/** The most that OpenCode keeps free for a reply, of a model that has a limit on its input. */
const MOST_RESERVED = 20_000;

export function usageOf({ context, input, output, reserved, compactsItself }: ModelLimits): Usage {
  if (!context) return {};
  const usable = input ? input - (reserved ?? Math.min(MOST_RESERVED, output)) : context - output;
  return { window: context, compactsAt: compactsItself && usable > 0 ? usable : undefined };
}
