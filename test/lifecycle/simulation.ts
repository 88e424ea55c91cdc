// The lifecycle's hosts with nothing behind them: a disk, a ledger and conversations, all in memory.
import { Lifecycle } from '../../src/lifecycle/lifecycle.ts';
import { INITIAL_STATE, waitingIn } from '../../src/lifecycle/state.ts';

const LIMITS = { allowance: 400, sizeOf: ({ length }) => length, capacity: 1000, summaryComesFirst: false };
export const WRAPPER = {
  ...{ agentName: 'The agent', limits: LIMITS, canReview: true, intercepts: true },
  ...{ onAuto: 'add', onClear: 'restore', review: 'always' },
};
export const sessionCalled = (id) => ({ id, transcript: `/${id}`, directory: '/' });

/** What outlasts any process. */
export class Machine {
  disk = new Map();
  ledger = new Map();
  /** Each time that a handoff's text has left us: its id, the session that got it, and whether it got there. */
  sendings = [];
  effects = [];
  activity = 3;
  /** Effects are numbered as they come. These fail, or end the process before they are performed. */
  failsAt = new Set();
  crashesAt = new Set();
  losesNext = false;
  made = 0;
  count = 0;

  delivery(purpose, source, fields = {}) {
    const id = fields.id ?? `h${++this.made}`;
    return { id, purpose, source, text: `<${id}>`, activity: this.activity, ...fields };
  }

  send(text, to, how) {
    for (const [, id] of text.matchAll(/<(\w+)>/g)) this.sendings.push({ id, to, how, isLost: this.losesNext });
    this.losesNext = false;
  }

  perform(effect, session) {
    const { id = effect.delivery?.id } = effect;
    const standing = this.ledger.get(id) ?? {};
    if (effect.do === 'save') {
      if (standing.confirmed || (standing.claimed && !effect.isAgain)) throw new Error('Sent already.');
      this.disk.set(id, effect.delivery);
      this.ledger.set(id, { ...standing, armed: true });
    } else if (effect.do === 'claim') {
      if (!standing.armed) throw new Error('Sent already.');
      this.ledger.set(id, { claimed: true });
    } else if (effect.do === 'withdraw') this.ledger.set(id, { ...standing, armed: false });
    else if (effect.do === 'confirm') this.ledger.set(id, { confirmed: true });
    else if (effect.do === 'give') this.send(effect.delivery.text, session?.id, 'give');
    else if (effect.do === 'verify' && this.doubt) throw new Error(this.doubt);
    else if (effect.do === 'measure') return { ...effect.asked, activity: this.activity };
    else if (effect.do === 'read-back') {
      const hasArrived = this.sendings.some((sending) => sending.id === id && !sending.isLost);
      return hasArrived
        ? { name: 'arrived', id, characters: effect.characters }
        : { name: 'missing', id, isCertain: true };
    } else if (effect.do === 'compose' && session && effect.stale?.activity !== this.activity) {
      const follows = effect.purpose === 'background' ? session : undefined;
      return { name: 'composed', delivery: this.delivery(effect.purpose, session.id, { follows }) };
    }
    return undefined;
  }

  /** One process. `crashed` resolves when it has ended between two effects. */
  start(state, policy, { sessionOf, onEffect = () => {} }) {
    let crash;
    const crashed = new Promise((resolve) => {
      crash = resolve;
    });
    const lifecycle = new Lifecycle(state, {
      policy: () => policy,
      perform: async (effect) => {
        const number = this.count++;
        if (this.crashesAt.has(number)) return new Promise(() => crash('crashed'));
        if (this.failsAt.has(number) && effect.do !== 'answer') throw new Error('The disk is full.');
        this.effects.push(effect);
        onEffect(effect, lifecycle.state);
        return this.perform(effect, sessionOf(lifecycle.state, effect));
      },
    });
    return { lifecycle, crashed };
  }
}

/** Keeps its state in memory. After a crash, the next launch has only the id of what was armed. */
export class Wrapper {
  /** Every question since the last crash, with its answers. */
  calls = [];

  constructor(machine, policy = WRAPPER, onEffect = () => {}) {
    Object.assign(this, { machine, policy, onEffect });
    this.launch();
  }

  launch() {
    const calls = [];
    const onEffect = (effect, state) => {
      this.onEffect(effect, state);
      if (effect.do !== 'answer') return;
      const { question, answers } = calls[effect.call - 1];
      answers.push(effect.answer);
      if (effect.answer.text) this.machine.send(effect.answer.text, question.session.id, effect.answer.do);
    };
    const process = this.machine.start(INITIAL_STATE, this.policy, { onEffect, sessionOf: ({ session }) => session });
    Object.assign(this, process, { calls });
  }

  get state() {
    return this.lifecycle.state;
  }

  async put(event) {
    if ('session' in event || event.name === 'chosen' || event.name === 'added') {
      this.calls.push({ question: event, answers: [] });
      void this.lifecycle.ask(event);
    } else void this.lifecycle.hear(event);
    if ((await Promise.race([this.lifecycle.idle, this.crashed])) !== 'crashed') return;
    const armed = waitingIn(this.state);
    this.launch();
    if (armed) await this.put({ name: 'recovered', delivery: { ...armed, purpose: 'left-over' } });
  }
}

/** A process for each call, and a stored state for each session. The answer is printed once that is saved. */
export class InstalledHooks {
  stored = new Map();
  answers = [];

  constructor(machine, policy = WRAPPER) {
    Object.assign(this, { machine, policy: { ...policy, canReview: false } });
  }

  async put(event) {
    const { session } = event;
    const state = JSON.parse(this.stored.get(session.id) ?? JSON.stringify(INITIAL_STATE));
    const before = this.last;
    this.last = session;
    const sessionOf = (_state, { purpose }) => (purpose === 'background' ? before : session);
    const { lifecycle, crashed } = this.machine.start(state, this.policy, { sessionOf });
    const asked = lifecycle.ask(event);
    if ((await Promise.race([lifecycle.idle, crashed])) === 'crashed') return;
    this.stored.set(session.id, JSON.stringify(lifecycle.state));
    const answer = await asked;
    this.answers.push(answer);
    if (answer.text) this.machine.send(answer.text, session.id, answer.do);
  }
}
