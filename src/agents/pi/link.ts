import { setTimeout as sleep } from 'node:timers/promises';
import { Failure, messageOf } from '../../platform/failure.ts';
import type { SocketRequest } from '../../platform/socket.ts';
import type { Answer, Limits, Route, SessionRef } from '../agent-event.ts';
import type {
  AgentInput,
  AgentLink,
  AgentStatus,
  BriefRequest,
  LinkListener,
  SessionModel,
} from '../link/agent-link.ts';
import { BaseLink, limitsOfLength } from '../link/base-link.ts';
import { ANOTHER_CONVERSATION } from '../link/doubt.ts';
import { Orders } from '../link/orders.ts';
import { askHeadless } from './headless-call.ts';
import type { Calls, Order, Standing } from './protocol.ts';
import { depthOf, sizeOf } from './transcript/branches.ts';

/** An order can be lost with a session that ends just as it fetches it. */
const LOOK_MS = 3000;
/** pi sets no limit, and no model takes this much. */
const UNLIMITED = 2_000_000;

/** Reaches pi through our extension alone, and never types. */
export class PiLink extends BaseLink implements AgentLink {
  readonly limits: Limits = limitsOfLength(UNLIMITED);
  readonly #orders = new Orders<Order>('our extension');
  /** The first to call. Any other was started by it, with its arguments. */
  #ownProcess?: number;
  #session?: SessionRef;

  get canAppend(): boolean {
    return this.hooks.name === 'working';
  }

  listen(listener: LinkListener): void {
    this.context.socket.serve('/pi', (request) => this.#answer(request, listener));
    const { withoutHooks: advice } = this.context;
    if (advice) this.update({ hooks: { name: 'off', advice } });
  }

  async status(): Promise<AgentStatus | undefined> {
    return (await this.#look())?.status;
  }

  async doubt(): Promise<string | undefined> {
    const standing = await this.#look();
    if (!standing) return 'pi does not say which conversation it is in.';
    return standing.session.id === this.#session?.id ? gapIn(standing) : ANOTHER_CONVERSATION;
  }

  async send(input: AgentInput, signal: AbortSignal): Promise<void> {
    if ('prompt' in input) await this.#order({ do: 'submit', text: input.prompt }, signal);
    else if (input.command === 'compact') await this.#order({ do: 'compact', focus: input.args }, signal);
    else throw new Failure('pi is handed off in place.');
  }

  async append(text: string): Promise<void> {
    await this.#order({ do: 'append', text });
  }

  async goBack(_session: SessionRef, _route: Route, signal: AbortSignal): Promise<void> {
    await this.#order({ do: 'undo' }, signal);
  }

  /** The whole conversation is cheap only while the prompt cache holds it, and may by now be too long to send. */
  async ask(request: BriefRequest, model: SessionModel, signal: AbortSignal): Promise<string> {
    const { executable, args: launchArguments } = this.context;
    if (!this.canAppend)
      return askHeadless({ ...model, executable, launchArguments, prompt: request.withLog(), signal });
    const ask = (prompt: string, hasConversation: boolean): Promise<string> =>
      this.#orders.give({ do: 'ask', prompt, hasConversation }, signal);
    const isWarm = (this.usage.cacheWarmUntil ?? 0) > Date.now();
    const answer = isWarm && (await ask(request.inConversation, true).catch(() => signal.throwIfAborted()));
    return answer || ask(request.withLog(), false);
  }

  #order(order: Order, signal?: AbortSignal): Promise<string> {
    return this.#orders.give(order, signal).catch((error: unknown) => {
      throw new Failure(`pi could not do it: ${messageOf(error)}.`);
    });
  }

  async #look(): Promise<Standing | undefined> {
    if (this.hooks.name !== 'working') return undefined;
    const looked = this.#orders.give({ do: 'look' }).then((text): Standing => JSON.parse(text));
    return Promise.race([looked, sleep(LOOK_MS, undefined)]).catch(() => undefined);
  }

  // Only our own extension makes these calls.
  async #answer({ path, body, hungUp }: SocketRequest, listener: LinkListener): Promise<object> {
    const { pid } = body as { pid: number };
    this.#ownProcess ??= pid;
    if (path === '/pi/event') {
      const event = body as Calls['/pi/event']['request'];
      if (pid === this.#ownProcess) return this.#hear(event, listener, hungUp);
      return listener.heard({ ...event.happening, session: event.session, isForeign: true });
    }
    if (pid !== this.#ownProcess) throw new Error('handoff-tui does not show this conversation.');
    if (path === '/pi/orders') return { orders: await this.#orders.collect(hungUp) };
    if (path === '/pi/done') {
      this.#orders.finish(body);
      return {};
    }
    const { command, args } = body as Calls['/pi/command']['request'];
    return { text: await listener.commanded(command, args) };
  }

  async #hear(
    { happening, ...standing }: Calls['/pi/event']['request'],
    listener: LinkListener,
    hungUp: AbortSignal,
  ): Promise<Answer> {
    const { session, leaf, usage } = standing;
    const lastMessage = { ids: [leaf.id], asOf: sizeOf(session.transcript) };
    const isSame = session.id === this.#session?.id;
    this.#session = session;
    this.update({ hooks: { name: 'working' }, usage });
    if (isSame) this.emit('last-message', lastMessage);
    if (happening.name === 'compacting') happening.doubt = isSame ? await gapIn(standing) : ANOTHER_CONVERSATION;
    const answer = await listener.heard({ ...happening, session }, hungUp);
    // Not before: the session that is left is read once more, and on its own branch.
    if (!isSame) this.emit('last-message', lastMessage);
    return answer;
  }
}

/** pi writes each entry before it tells of it, so there is nothing to wait for. */
async function gapIn({ session, leaf }: Standing): Promise<string | undefined> {
  if (sizeOf(session.transcript) === 0) return 'This conversation has no transcript.';
  const depth = await depthOf(session.transcript, leaf.id).catch(() => undefined);
  return depth === leaf.depth ? undefined : 'The transcript lacks a part of this conversation.';
}
