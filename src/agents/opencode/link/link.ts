import { existsSync } from 'node:fs';
import { Failure, messageOf } from '../../../platform/failure.ts';
import type { SocketRequest } from '../../../platform/socket.ts';
import { waitUntil } from '../../../platform/wait-until.ts';
import type { AgentEvent, Answer, Limits, SessionRef } from '../../agent-event.ts';
import type {
  AgentInput,
  AgentLink,
  AgentStatus,
  BriefRequest,
  HookState,
  LinkListener,
  SessionModel,
} from '../../link/agent-link.ts';
import { BaseLink, limitsOfLength } from '../../link/base-link.ts';
import { Orders } from '../../link/orders.ts';
import { projectIn, sessionMovedBy } from '../arguments.ts';
import { welcomeTo } from '../hosted.ts';
import { CALLER_PATH, type Calls, type News, type Order, PLUGIN_PATH, type PromptVerdict } from '../protocol.ts';
import { Compactions } from './compactions.ts';
import { HeldCompaction } from './held-compaction.ts';
import { SessionApi } from './session-api.ts';
import { Sessions } from './sessions.ts';
import { usageOf } from './usage.ts';

/** OpenCode takes some seconds to start, and longer when it first installs something. */
const SILENCE_MS = 45_000;
/** It takes a part of any length. This is more than any model's window. */
const LONGEST_TEXT = 8_000_000;
const COMPACT = /^\/(?:compact|summarize)(?!\S)/;
const SILENT = 'OpenCode has not loaded our plugin, so /compact is left to it.';
const UNREADABLE: HookState = {
  name: 'off',
  advice: 'This session is in no database that we can read, so /compact is left to OpenCode.',
};
const SUBAGENT_AT_WORK = 'A subagent is at work in the background, and putting a handoff in place would stop it.';

type Handlers = {
  [Name in keyof Calls]: (request: Calls[Name]['request'], hungUp: AbortSignal) => Promise<Calls[Name]['reply']>;
};

/** Reaches OpenCode through two plugins: one in its server, and one in its interface. It never types. */
export class OpenCodeLink extends BaseLink implements AgentLink {
  readonly limits: Limits = limitsOfLength(LONGEST_TEXT);
  readonly #orders = new Orders<Order>('our plugin');
  readonly #sessions = new Sessions();
  readonly #compactions = new Compactions({
    heard: (event, hungUp) => this.#heard(event, hungUp),
    doubt: () => this.doubt(),
  });
  /** The sessions in which a brief has been asked for. */
  readonly #briefs = new Set<string>();
  #listener?: LinkListener;
  #moved?: Promise<void>;
  /** The first to call. Any other that has our plugins was started by it. */
  #ownProcess?: number;
  /** The conversation that the terminal shows, or showed before its start screen. */
  #session?: SessionRef;
  #isAtStartScreen = true;
  /** Without the plugin in the interface, the conversation is the one that the user last did something in. */
  #isToldOfScreen = false;
  /** The conversation that last called a recall tool. */
  #recaller?: string;

  get canAppend(): boolean {
    return this.hooks.name === 'working' && !this.#isAtStartScreen;
  }

  listen(listener: LinkListener): void {
    this.#listener = listener;
    const { socket, withoutHooks } = this.context;
    socket.serve(PLUGIN_PATH, (request) => this.#answer(request));
    socket.serve(CALLER_PATH, async () => ({ ids: [this.#recaller].filter(Boolean) }));
    if (withoutHooks) this.update({ hooks: { name: 'off', advice: withoutHooks } });
    else this.#moved = this.#moveIfStranded();
    setTimeout(
      () => this.hooks.name === 'awaited' && this.update({ hooks: { name: 'off', advice: SILENT } }),
      SILENCE_MS,
    ).unref();
  }

  async status(): Promise<AgentStatus | undefined> {
    if (this.hooks.name !== 'working') return undefined;
    const id = this.#isAtStartScreen ? undefined : this.#session?.id;
    if (id === undefined) return 'idle';
    return this.#compactions.endOf(id) ? 'busy' : this.#sessions.statusOf(id);
  }

  async doubt(): Promise<string | undefined> {
    const subagents = this.#session ? this.#sessions.busySubagentsOf(this.#session.id) : [];
    return subagents.some((id) => !this.#briefs.has(id)) ? SUBAGENT_AT_WORK : undefined;
  }

  async send(input: AgentInput, signal: AbortSignal): Promise<void> {
    if (this.hooks.name === 'off') throw new Failure('OpenCode does not hear us.');
    if ('prompt' in input && this.#isAtStartScreen)
      return SessionApi.begin(this.#orders, projectIn(this.context.args), input.prompt);
    const api = this.#api();
    if (this.#isAtStartScreen) await api.show();
    const isFree = async (): Promise<boolean> => this.#isShown(api.session) && (await this.status()) === 'idle';
    if (!(await waitUntil(isFree, signal))) return;
    if ('prompt' in input) return api.prompt(input.prompt);
    if (input.command === 'clear') throw new Failure('OpenCode is never cleared for a handoff.');
    this.#compactions.keepFocus(api.session.id, input.args);
    await api.compact();
  }

  async append(text: string): Promise<void> {
    const api = this.#api();
    // It would land before the summary. Nor can this wait, since a review may be what the compaction waits for.
    if (this.#compactions.endOf(api.session.id)) throw new Failure('OpenCode is compacting.');
    await api.append(text);
  }

  goBack(session: SessionRef): Promise<void> {
    return this.#compactions.undo(this.#api(session));
  }

  /** Its tools head the cached prefix, so a fork without them would pay for the whole conversation again. */
  ask(request: BriefRequest, model: SessionModel, signal: AbortSignal): Promise<string> {
    return this.#api().ask(request.withLog(), model, signal, (id) => this.#briefs.add(id));
  }

  readonly #handlers: Handlers = {
    hello: async () => {
      this.update({ hooks: { name: 'working' } });
      return welcomeTo(this.context);
    },
    orders: async (_request, hungUp) => ({ orders: await this.#orders.collect(hungUp) }),
    done: async (outcome) => this.#orders.finish(outcome),
    news: (news) => this.#take(news),
    shown: ({ sessionId }) => this.#show(sessionId),
    prompt: ({ sessionId, text }) => this.#prompt(sessionId, text),
    compacting: async ({ sessionId }, hungUp) => {
      const session = this.#sessions.find(sessionId);
      if (!session || session.parentId) return {};
      const api = this.#api(session);
      const compaction = HeldCompaction.in(api);
      if (compaction?.trigger === 'manual') await this.#followUser(session);
      return this.#compactions.hold(api, compaction, hungUp);
    },
    summarised: async ({ sessionId, messageId, summary }) => {
      if (sessionId === this.#session?.id) await this.#compactions.summarised(this.#api(), messageId, summary);
    },
    recalling: async ({ sessionId }) => {
      this.#recaller = this.#sessions.conversationOf(sessionId)?.id;
    },
  };

  /** Only our own plugins make these calls. */
  async #answer({ path, body, hungUp }: SocketRequest): Promise<object> {
    const { pid } = body as { pid: number };
    this.#ownProcess ??= pid;
    if (pid !== this.#ownProcess) throw new Error('This launch hosts another OpenCode.');
    const handle = this.#handlers[path.slice(PLUGIN_PATH.length + 1) as keyof Calls];
    return (await handle(body as never, hungUp)) ?? {};
  }

  /** Wherever OpenCode is started, it runs a session in that session's directory, and fails if that is gone. */
  async #moveIfStranded(): Promise<void> {
    const id = sessionMovedBy(this.context.args);
    const session = id === undefined ? undefined : this.#sessions.find(id);
    if (!session || existsSync(session.directory)) return;
    await waitUntil(() => this.hooks.name === 'working', AbortSignal.timeout(SILENCE_MS));
    const api = this.#api({ ...session, directory: projectIn(this.context.args) });
    await api
      .move()
      .catch((error: unknown) => api.tell(`The session could not be moved here. ${messageOf(error)}`, 'warning'))
      .catch(() => {});
  }

  async #take(news: News): Promise<void> {
    const { sessionId } = news;
    const isOwn = sessionId === this.#session?.id;
    this.#sessions.take(news);
    if (news.type === 'status' && news.isIdle) this.#compactions.turnEnded(sessionId);
    else if (news.type === 'request' && isOwn) this.update({ usage: usageOf(news.limits) });
    else if (news.type === 'compacted') await this.#compactions.compacted(sessionId);
    // A fork copies old requests, and is idle.
    else if (news.type === 'compaction-asked' && this.#sessions.statusOf(sessionId) !== 'idle' && isOwn) {
      this.#compactions.begin(sessionId);
    }
  }

  async #show(sessionId: string | undefined): Promise<void> {
    this.#isToldOfScreen = true;
    await this.#moved;
    const session = sessionId === undefined ? undefined : this.#sessions.conversationOf(sessionId);
    if (session) return this.#enter(session);
    const left = this.#isAtStartScreen ? undefined : this.#session;
    this.#isAtStartScreen = true;
    if (sessionId) this.update({ hooks: UNREADABLE });
    // The start screen also follows the deletion of the session on show.
    else if (left && this.#sessions.find(left.id))
      await this.#listener?.heard({ name: 'cleared', session: left, lost: [] });
  }

  async #enter({ id, transcript, directory }: SessionRef): Promise<void> {
    const session = { id, transcript, directory };
    if (this.#isShown(session)) return;
    const from = this.#session ? (this.#isAtStartScreen ? 'start-screen' : 'session') : 'launch';
    const how = this.#sessions.enter(session, from);
    this.#session = session;
    this.#isAtStartScreen = false;
    if (this.hooks === UNREADABLE) this.update({ hooks: { name: 'working' } });
    await this.#listener?.heard({ name: 'found', session, how });
  }

  /** The interface sends a session's first prompt before it shows that session. */
  async #followUser(session: SessionRef): Promise<void> {
    const isFirst = this.#isAtStartScreen && this.#sessions.isFresh(session.id);
    if (isFirst || !this.#isToldOfScreen) await this.#enter(session);
  }

  async #prompt(sessionId: string, text: string): Promise<PromptVerdict> {
    const session = this.#sessions.find(sessionId);
    if (!session || session.parentId) return {};
    await this.#followUser(session);
    const compaction = this.#compactions.endOf(sessionId);
    if (compaction)
      await this.#api(session)
        .tell('Your prompt will follow the compaction.')
        .catch(() => {});
    await compaction;
    const isLate = compaction !== undefined;
    if (COMPACT.test(text) && !this.#sessions.isEmpty(session)) {
      this.#compactions.keepFocus(sessionId, text.replace(COMPACT, '').trim() || undefined);
      return { isLate, compacts: true };
    }
    const answer = await this.#heard({ name: 'prompt', session, text, byUser: true });
    return { isLate, context: answer.do === 'add' ? answer.text : undefined };
  }

  #isShown({ id }: SessionRef): boolean {
    return id === this.#session?.id && !this.#isAtStartScreen;
  }

  async #heard(event: AgentEvent, hungUp?: AbortSignal): Promise<Answer> {
    return (
      (await this.#listener?.heard({ ...event, isForeign: !this.#isShown(event.session) }, hungUp)) ?? { do: 'allow' }
    );
  }

  #api(session = this.#session): SessionApi {
    if (!session) throw new Failure('No conversation has begun in OpenCode.');
    return new SessionApi(this.#orders, session);
  }
}
