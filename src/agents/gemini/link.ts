import { setTimeout as sleep } from 'node:timers/promises';
import { Failure } from '../../platform/failure.ts';
import { numberIn, stringsIn } from '../../platform/json.ts';
import { argumentsOf, isAlive } from '../../platform/processes.ts';
import { waitUntil } from '../../platform/wait-until.ts';
import { debug } from '../../store/debug-log.ts';
import type { SessionInfo } from '../../transcript/session-source.ts';
import type { Agent, LinkContext } from '../agent.ts';
import type { AgentEvent, Answer, Beginning, Route, SessionRef } from '../agent-event.ts';
import { agentEventOf, type HookEvent } from '../hooks/hook-event.ts';
import { OWNER_PATH, type OwnerReply } from '../hooks/hook-protocol.ts';
import { HookedLink } from '../hooks/hooked-link.ts';
import type { AgentInput, AgentLink, AgentStatus, LinkListener } from '../link/agent-link.ts';
import { doubtAbout } from '../link/doubt.ts';
import { geminiBox } from './box-shape.ts';
import { type History, historyOfHandoff, loadHistory, saveHistory } from './checkpoints.ts';
import { CompressionWatch } from './compression-watch.ts';
import { geminiSetting } from './home.ts';
import { geminiDialect } from './hooks.ts';
import { geminiSource } from './transcript/format.ts';
import { sessionPromptedWith, sessionResumedBy } from './unheard-sessions.ts';

/** By the sign with which Gemini begins its window's title. */
const REPORTED: Record<string, AgentStatus> = { '◇': 'idle', '✦': 'busy', '⏲': 'busy', '✋': 'waiting' };
/** The share of its window at which Gemini compresses, unless a setting names another. */
const DEFAULT_THRESHOLD = 0.5;
/** It runs a hook, and is idle after one has stopped its prompt, in a fraction of this. */
const ANSWERS_WITHIN_MS = 10_000;
/** The waits between looks for a prompt's record. A slow start holds a prompt back for seconds. */
const LOOKS_MS = [300, 700, 2000, 5000, 10_000];
const SILENT_HOOKS = 'Our hooks do not run, so /compact is left to Gemini CLI. Is this folder trusted?';
const TAKEN: Answer = { do: 'refuse', reason: 'handoff-tui has taken /compact.' };

/** Hears Gemini through the installed hooks, since a launch can have none of its own, and types its commands. */
export class GeminiLink extends HookedLink implements AgentLink {
  readonly canAppend = false;
  #listener?: LinkListener;
  #session?: SessionRef;
  #ownProcess?: number;
  #reported?: AgentStatus;
  #compressions?: CompressionWatch;
  /** Aborts at the first key after a prompt, and at a prompt that was queued: the conversation is no longer at rest. */
  #disturbed = new AbortController();
  #lastHandoff?: { text: string; replaced: History };
  #compaction?: Promise<void>;

  constructor(agent: Agent, context: LinkContext) {
    super(agent, geminiDialect, geminiBox, context);
  }

  listen(listener: LinkListener): void {
    const { keyboard, socket, withoutHooks: advice, args } = this.context;
    this.#listener = listener;
    socket.serve(OWNER_PATH, ({ body, hungUp }) => this.#called(body as { agent: string; event: HookEvent }, hungUp));
    keyboard.on('title', (title) => {
      this.#reported = REPORTED[title.charAt(0)];
    });
    keyboard.on('typed', ({ submits }) => {
      this.#disturb({ leavesDraft: !submits });
      if (submits && this.hooks.name !== 'working') void this.#findByPrompt();
    });
    this.update({ usage: { ceiling: numberIn(geminiSetting('model', 'compressionThreshold')) || DEFAULT_THRESHOLD } });
    if (!advice) return;
    this.update({ hooks: { name: 'off', advice } });
    void sessionResumedBy(args).then((session) => session && this.#found(session, 'resumed'));
  }

  async status(): Promise<AgentStatus | undefined> {
    if (this.#reported) return this.#reported;
    // A setting has turned the title off.
    if (this.context.keyboard.agentScreen().lines.some((line) => line.includes('(esc to cancel'))) return 'busy';
    return this.promptBox.content === undefined ? undefined : 'idle';
  }

  override async doubt(): Promise<string | undefined> {
    return this.#session && doubtAbout(this.agent, this.#session);
  }

  async send(input: AgentInput, signal: AbortSignal): Promise<void> {
    this.#disturb({ leavesDraft: false });
    if ('prompt' in input) await this.promptBox.submit(input.prompt, signal);
    else if (input.command === 'clear') await this.#type('/clear', signal);
    else if (await waitUntil(async () => (await this.status()) === 'idle', signal)) await this.#askToCompact(signal);
  }

  append(): Promise<never> {
    return Promise.reject(new Failure('Gemini CLI takes text only with a prompt.'));
  }

  async goBack({ transcript }: SessionRef, route: Route): Promise<void> {
    const handoff = route === 'in-place' && this.#lastHandoff;
    await this.context.keyboard.withInputHeld(async () => {
      if (!handoff || !stringsIn(await saveHistory(transcript, this.#run)).includes(handoff.text))
        throw new Failure("Cannot undo: this is another conversation than before. Gemini CLI's /resume goes back.");
      await loadHistory(transcript, handoff.replaced, this.#run);
    });
  }

  /** Its own /resume tells no hook, so only the call that /compact makes can say which conversation is there. */
  #askToCompact(signal: AbortSignal): Promise<void> {
    this.#compaction = undefined;
    // A key that reached the box now would keep us from typing the commands that follow.
    return this.context.keyboard.withInputHeld(async () => {
      if (!(await this.#type('/compact', signal))) return;
      if (!(await waitUntil(() => this.#compaction !== undefined, AbortSignal.timeout(ANSWERS_WITHIN_MS))))
        throw new Failure('Gemini CLI did not run our /compact.');
      await Promise.race([this.#compaction, sleep(ANSWERS_WITHIN_MS)]);
    });
  }

  /** On a command's own line, Enter may run whichever suggestion is on show, and those lag behind the text. */
  #type(command: string, signal: AbortSignal): Promise<boolean> {
    return this.promptBox.submit(`${command}\n`, signal);
  }

  readonly #run = async (command: string): Promise<void> => {
    if (!(await this.#type(command, AbortSignal.timeout(ANSWERS_WITHIN_MS))))
      throw new Failure(`Gemini CLI was not free for ${command}.`);
  };

  #disturb({ leavesDraft }: { leavesDraft: boolean }): void {
    this.#disturbed.abort();
    if (!leavesDraft) this.#disturbed = new AbortController();
  }

  async #hear(event: AgentEvent, hungUp?: AbortSignal): Promise<Answer> {
    return (await this.#listener?.heard(event, hungUp)) ?? { do: 'allow' };
  }

  /** Gemini restarts itself in a new process after some dialogs. One that its shell starts can only be headless. */
  #isOwn(caller: number | undefined): boolean {
    const isVacant = this.#ownProcess === undefined || !isAlive(this.#ownProcess);
    if (isVacant && caller && this.agent.isInteractive(argumentsOf(caller))) this.#ownProcess = caller;
    return caller !== undefined && caller === this.#ownProcess;
  }

  async #called({ agent, event: hook }: { agent: string; event: HookEvent }, hungUp: AbortSignal): Promise<OwnerReply> {
    const hosted = agent === this.agent.id && this.#isOwn(hook.caller);
    debug('hook', { name: hook.nameInAgent, session: hook.session.id, isForeign: !hosted });
    const event = hosted && agentEventOf(hook, geminiDialect);
    if (!event) return { hosted };
    if (this.hooks.name !== 'working') this.update({ hooks: { name: 'working' } });
    return { hosted, output: geminiDialect.format(hook, await this.#answer(event, hungUp)) };
  }

  async #answer(event: AgentEvent, hungUp: AbortSignal): Promise<Answer> {
    if (event.name === 'found' && event.how === 'resumed') {
      // The hook may name an empty file of the same id, which Gemini is about to delete.
      const resumed = (await geminiSource.list(process.env)).find(({ id }) => id === event.session.id);
      event.session.transcript = resumed?.location ?? event.session.transcript;
    }
    if (event.name === 'prompt') this.#disturb({ leavesDraft: this.#disturbed.signal.aborted });
    await this.#follow(event.session).catchUp();
    if (event.name !== 'compacting') return this.#hear(event, hungUp);
    // A hook that waited for the review would time out, and Gemini takes no command while one runs.
    this.#compaction = this.#compact({ ...event, route: 'in-place', doubt: event.doubt ?? (await this.doubt()) });
    return TAKEN;
  }

  async #compact(event: Extract<AgentEvent, { name: 'compacting' }>): Promise<void> {
    const { signal } = this.#disturbed;
    const { transcript } = event.session;
    const answer = await this.#hear(event, signal);
    if (answer.do === 'allow' && !signal.aborted) {
      if (!answer.wantsSummary) this.#compressions?.expectChosen();
      await this.#run('/compress');
    } else if (answer.do === 'replace') {
      await this.context.keyboard.withInputHeld(async () => {
        try {
          this.#lastHandoff = { text: answer.text, replaced: await saveHistory(transcript, this.#run) };
          await loadHistory(transcript, historyOfHandoff(answer.text, answer.instructions), this.#run);
        } catch (error) {
          await this.#run('/compress');
          throw error;
        }
      });
    }
  }

  #follow(session: SessionRef): CompressionWatch {
    if (!this.#compressions || session.transcript !== this.#session?.transcript) {
      this.#compressions?.stop();
      this.#compressions = new CompressionWatch(session, (event) => this.#hear(event));
    }
    this.#session = session;
    return this.#compressions;
  }

  async #found({ id, location }: SessionInfo, how: Beginning): Promise<void> {
    this.#session = { id, transcript: location, directory: process.cwd() };
    await this.#hear({ name: 'found', session: this.#session, how });
  }

  async #findByPrompt(): Promise<void> {
    const [typed, time] = [this.promptBox.content, Date.now()];
    if (typed === undefined || typed.startsWith('/')) return;
    for (const pause of LOOKS_MS) {
      await sleep(pause);
      const session = await sessionPromptedWith(typed, time);
      // A prompt is recorded only after its hook has run.
      if (this.hooks.name === 'working') return;
      if (!session) continue;
      if (this.hooks.name === 'awaited') this.update({ hooks: { name: 'off', advice: SILENT_HOOKS } });
      return this.#found(session, 'noticed');
    }
  }
}
