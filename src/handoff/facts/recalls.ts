import { lookUpIn } from '../../agents/recall-tools.ts';
import { numberIn, stringIn } from '../../platform/json.ts';
import type { Recall } from '../model.ts';
import type { Conversation } from './conversation.ts';

const MOST_RECALLS = 20;

/** What the agent has looked up with our tools, the latest first. */
export function recallsOf(conversation: Conversation): Recall[] {
  const recalls = conversation.all('service-call').flatMap((call): Recall[] => {
    const { tool, input } = lookUpIn(call) ?? {};
    if (!input) return [];
    const { source, failed } = call;
    const from = numberIn(input.from) ?? 0;
    const wanted = tool === 'recall' ? { query: stringIn(input.query) } : { from, to: numberIn(input.to) ?? from };
    return [{ ...wanted, failed, source }];
  });
  return recalls.slice(-MOST_RECALLS).reverse();
}
