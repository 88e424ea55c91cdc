import { rmSync, writeFileSync } from 'node:fs';
import type { Effect, Event, Policy } from '../../../lifecycle/events.ts';
import { enterInLedger } from '../../../lifecycle/ledger.ts';
import { type Host, Lifecycle } from '../../../lifecycle/lifecycle.ts';
import { INITIAL_STATE, isDue, type State, waitingIn } from '../../../lifecycle/state.ts';
import { Failure, messageOf, orUndefined } from '../../../platform/failure.ts';
import { debug } from '../../../store/debug-log.ts';
import { message } from '../../../ui/messages.ts';
import type { SessionContext } from '../live/session-context.ts';
import { SessionMemory } from '../memory/session-memory.ts';
import { LiveReviews } from './live-reviews.ts';
import { Undo } from './undo.ts';
import { compose, keep } from './unreviewed.ts';

/** The agent writes a handoff to its transcript within a second of taking it. */
const RECEIPT_TIMEOUT_MS = 8000;

interface Launch {
  intercepts: boolean;
  /** While this file exists, the hooks that fire often call us. */
  dueFlag: string;
}

/** Performs the lifecycle's effects beside a running agent. */
export class WrapperHost implements Host {
  readonly context: SessionContext;
  readonly undo: Undo;
  readonly memory: SessionMemory;
  readonly #launch: Launch;
  readonly #reviews: LiveReviews;
  #phaseEnded = new AbortController();

  constructor(parts: Omit<SessionContext, 'lifecycle'>, launch: Launch) {
    this.context = { ...parts, lifecycle: new Lifecycle(INITIAL_STATE, this) };
    this.undo = new Undo(this.context);
    this.memory = new SessionMemory(this.context);
    this.#launch = launch;
    this.#reviews = new LiveReviews(this.context);
    parts.link.on('last-message', (lastMessage) => parts.live.followBranch(lastMessage));
    parts.link.on('in-view', (isInView) => parts.live.setInView(isInView));
    parts.live.on('change', () => void this.context.lifecycle.idle.then(() => this.#reportArrivals()));
  }

  policy(): Policy {
    const { settings, link, live, window, agentName } = this.context;
    const hasGoal = live.overview?.session?.status.hasGoal;
    const { onAuto, onClear, review } = settings;
    return {
      ...{ onAuto, onClear, review, agentName, limits: link.limits, canAppend: link.canAppend },
      canReview: true,
      intercepts: this.#launch.intercepts,
      isWindowOpen: window.isOpen,
      hooksAreOff: link.hooks.name === 'off',
      clearingEnds: [...(link.clearingEnds?.() ?? []), ...(hasGoal ? ['the /goal'] : [])],
    };
  }

  stepped(before: State, event: Event, effects: readonly Effect[]): void {
    const { lifecycle, recorder, messages } = this.context;
    const { state } = lifecycle;
    const phases = { from: before.phase.name, to: state.phase.name };
    const names = effects.map((effect) => (effect.do === 'answer' ? effect.answer : effect).do);
    const route = 'route' in event ? event.route : undefined;
    if (names.length > 0) debug('step', { on: event.name, route, ...phases, effects: names });
    if (state.phase !== before.phase) {
      this.#phaseEnded.abort();
      this.#phaseEnded = new AbortController();
    }
    recorder.update({ session: state.session, armed: waitingIn(state)?.id });
    const drop = (id: string) => (): void => void lifecycle.hear({ name: 'dropped', id });
    messages.offer(state.pending.flatMap(({ id, offer }) => (offer ? { text: offer, drop: drop(id) } : [])));
    // It comes down only at rest: hooks that are still starting must find it up while their text is being made.
    if (isDue(state)) this.#flag(true);
  }

  rested(): void {
    this.#flag(isDue(this.context.lifecycle.state));
  }

  async perform(effect: Effect): Promise<Event | undefined> {
    const { lifecycle, link, live, messages } = this.context;
    if (effect.do === 'save') this.#reviews.archive(effect.delivery.id);
    enterInLedger(effect);
    switch (effect.do) {
      case 'keep':
        return void (await keep(this.context, effect.occasion));
      case 'compose': {
        const delivery = await compose(this.context, effect);
        return delivery && { name: 'composed', delivery };
      }
      case 'measure':
        return { ...effect.asked, activity: (await live.status()).activity };
      case 'verify': {
        const doubt = await link.doubt();
        if (doubt) throw new Failure(doubt);
        return undefined;
      }
      case 'copy-from':
        return void live.copyFrom(effect.session);
      case 'give':
        return void (await link[effect.way.by](effect.delivery.text));
      case 'time':
        return void setTimeout(() => void lifecycle.hear({ name: 'overdue', id: effect.id }), RECEIPT_TIMEOUT_MS);
      case 'read-back': {
        const { received, notices } = await live.status();
        const arrived = received.find(({ id }) => id === effect.id);
        // A transcript that we cannot read in full may hold it after all.
        return arrived ? { name: 'arrived', ...arrived } : { name: 'missing', id: effect.id, isCertain: !notices[0] };
      }
      case 'open-review':
        return void (await this.#reviews.open(effect));
      case 'close-review':
        return void this.#reviews.close(effect.review);
      case 'send':
        return void this.#send(effect);
      case 'follow':
        return void live.switchTo(effect.session);
      case 'continue-from':
        return void live.continueFrom(effect.session, effect.isBackground);
      case 'set-undo':
        return void this.undo.set(effect.wayBack);
      case 'recall': {
        const text = effect.prompt === undefined ? this.memory.opening() : this.memory.cuedBy(effect.prompt);
        return text === undefined ? undefined : { name: 'recalled', text };
      }
      case 'remember':
        return void (await this.memory.leave());
      case 'tell':
        if (effect.appends && effect.notice) return void messages.append(effect.notice.text);
        return void messages.say(effect.notice && message(effect.notice.tone, effect.notice.text));
      case 'log':
        return void debug('lifecycle', { text: effect.text });
      default:
        return undefined;
    }
  }

  #send({ input, advice }: Extract<Effect, { do: 'send' }>): void {
    const { link, messages } = this.context;
    const { signal } = this.#phaseEnded;
    link.send(input, signal).catch((error: unknown) => {
      if (!signal.aborted) messages.say(message('warning', `${messageOf(error)} ${advice}`));
    });
  }

  #reportArrivals(): void {
    const { lifecycle, live } = this.context;
    const { received = [], summary } = live.overview?.session?.status ?? {};
    for (const arrived of received.filter(({ id }) => lifecycle.state.sent.some((sent) => sent.id === id))) {
      void lifecycle.hear({ name: 'arrived', ...arrived, hasSummary: Boolean(summary) });
    }
  }

  #flag(isUp: boolean): void {
    const { dueFlag } = this.#launch;
    // Its folder is the socket's, so if this fails no hook could reach us anyway. The next step tries again.
    orUndefined(() => (isUp ? writeFileSync(dueFlag, '') : rmSync(dueFlag, { force: true })));
  }
}
