import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../../platform/failure.ts';
import { waitUntil } from '../../../platform/wait-until.ts';
import type { Order } from '../protocol.ts';
import type { Commands } from './commands.ts';
import type { Compactions } from './compactions.ts';
import type { Conversation } from './conversation.ts';
import type { Wrapper } from './wrapper.ts';

const RETRY_MS = 1000;

interface Parts {
  conversation: Conversation;
  wrapper: Wrapper;
  compactions: Compactions;
  commands: Commands;
}

/** Any other would break off a turn that is under way. */
const AT_ANY_TIME: Order['do'][] = ['look', 'append', 'ask'];

async function perform(
  { conversation, compactions, commands }: Parts,
  order: Order,
  signal: AbortSignal,
): Promise<string | undefined> {
  if (!AT_ANY_TIME.includes(order.do)) await waitUntil(() => conversation.isFree, signal);
  signal.throwIfAborted();
  switch (order.do) {
    case 'look':
      return JSON.stringify(conversation.standing());
    case 'append':
      return void conversation.add(order.text);
    case 'ask':
      return conversation.ask(order.prompt, order.hasConversation, signal);
    case 'submit':
      return void conversation.submit(order.text);
    case 'compact':
      return void (await compactions.begin(order.focus));
    case 'undo':
      return void (await commands.asCommand((context) => compactions.undo(context)));
  }
}

/** For as long as the session lasts. */
export async function takeOrders(parts: Parts): Promise<void> {
  const { conversation, wrapper } = parts;
  const underWay = new Map<number, AbortController>();

  async function obey(order: Order & { id: number }): Promise<void> {
    const callingOff = new AbortController();
    underWay.set(order.id, callingOff);
    const outcome = await perform(parts, order, AbortSignal.any([callingOff.signal, conversation.ended])).then(
      (text) => ({ text }),
      (error: unknown) => ({ error: messageOf(error) }),
    );
    underWay.delete(order.id);
    await wrapper.call('/pi/done', { id: order.id, ...outcome }).catch(() => {});
  }

  while (!conversation.ended.aborted) {
    const fetched = await wrapper.call('/pi/orders', {}, conversation.ended).catch(() => undefined);
    // A socket that has been removed is made again.
    if (!fetched) await sleep(RETRY_MS, undefined, { ref: false });
    for (const order of fetched?.orders ?? []) {
      if (order.do === 'abort') underWay.get(order.order)?.abort();
      else void obey(order);
    }
  }
}
