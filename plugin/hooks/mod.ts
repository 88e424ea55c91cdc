// Runs inside Claude Code, where there is no Node. It decides nothing: it asks the wrapper, and does as it is told.
import type { Calls, NumberedOrder, Verdict } from '../../src/agents/claude/mod-protocol.ts';
import type { CompactEvent, CompactResult, Engine, MeasureEvent, Message, Next, On } from './engine.ts';

/** Twice as long as the wrapper ever keeps a request. */
const TIMEOUT_MS = 60_000;
const RETRY_MS = 2000;

const forks = new Map<number, AbortController>();
/** The conversation that the last handoff replaced, and whether the user has asked for it back. */
let replaced: { messages: Message[]; wanted: boolean } | undefined;
/** For the length of a compaction of ours: what the PreCompact hooks said, once they have run. */
let hooks: { said?: object } | undefined;

async function ask<Path extends keyof Calls>(
  $: Engine,
  path: Path,
  request: Calls[Path]['request'],
): Promise<Calls[Path]['reply']> {
  const socketPath = await $.env.get('HANDOFF_SOCKET');
  if (!socketPath) throw new Error('handoff-tui is not running');
  const init = {
    method: 'POST',
    socketPath,
    body: JSON.stringify({ ...request, sessionId: await $.session.id() }),
    timeoutMs: TIMEOUT_MS,
  };
  const response = await $.http.fetch(`http://localhost${path}`, init);
  if (!response.ok) throw new Error(response.text);
  return JSON.parse(response.text);
}

async function fork($: Engine, id: number, prompt: string): Promise<string> {
  const controller = new AbortController();
  forks.set(id, controller);
  try {
    const reply = await $.model.fork({ prompt }, { signal: controller.signal });
    if (!reply.isAnswered) throw new Error(reply.reason);
    return reply.text;
  } finally {
    forks.delete(id);
  }
}

/** Only a compaction can swap the conversation, so going back is one too. */
async function restore($: Engine): Promise<{ error?: string }> {
  const before = replaced;
  if (!before) return { error: 'it no longer has that conversation' };
  before.wanted = true;
  try {
    await $.command.run({ command: 'compact' });
    return {};
  } finally {
    before.wanted = false;
  }
}

function append($: Engine, text: string): Promise<{ deny?: string }> {
  return $.session.append({ message: { type: 'user', content: [{ type: 'text', text }] } });
}

/** A plan that is approved with "clear context" starts a turn of which no prompt hook hears. */
async function fetchWhatWaits($: Engine): Promise<void> {
  for (const text of (await ask($, '/mod/unprompted', {})).texts) await append($, text);
}

async function perform($: Engine, order: NumberedOrder): Promise<{ text?: string; error?: string }> {
  switch (order.do) {
    case 'command':
      // $.session.compact() would pass by this mod's own handler; the slash command reaches it.
      await $.command.run({ command: order.command, args: order.args });
      return {};
    case 'submit':
      return { error: (await $.prompt.submit({ text: order.text, asUser: true })).drop };
    case 'append':
      return { error: (await append($, order.text)).deny };
    case 'fork':
      return { text: await fork($, order.id, order.prompt) };
    case 'restore':
      return restore($);
    case 'abort':
      forks.get(order.order)?.abort();
      return {};
  }
}

async function obey($: Engine, order: NumberedOrder): Promise<void> {
  const outcome = await perform($, order).catch((error: Error) => ({ error: error.message }));
  await ask($, '/mod/done', { id: order.id, ...outcome });
}

async function takeOrders($: Engine): Promise<void> {
  try {
    for (;;) {
      const { orders } = await ask($, '/mod/orders', {});
      for (const order of orders) obey($, order).catch(() => {});
    }
  } catch {
    // A suspended terminal times the request out, and the wrapper is still there afterwards.
    $.clock.after(RETRY_MS, () => takeOrders($));
  }
}

async function reportUsage($: Engine, event?: MeasureEvent): Promise<void> {
  const { breakdown, window } = (await $.session.usage({ breakdown: 'summary' })).context;
  const cache = event?.promptCache;
  await ask($, '/mod/usage', {
    window,
    isSettled: event !== undefined || breakdown?.autocompactSource !== 'model-default',
    percent: await $.env.get('CLAUDE_AUTOCOMPACT_PCT_OVERRIDE'),
    threshold: breakdown?.isAutoCompactEnabled ? breakdown.autoCompactThreshold : undefined,
    cacheWarmUntil: cache?.isWarm && cache.expiresAt ? new Date(cache.expiresAt).getTime() : undefined,
  });
}

const isWork = ({ role, toolResults = [] }: Message): boolean => role === 'assistant' || toolResults.length > 0;

async function verdictOn($: Engine, event: CompactEvent): Promise<Verdict> {
  const trigger = event.trigger === 'manual' ? 'manual' : 'auto';
  const { messages, instructions: focus } = event;
  const idsOf = (some: Message[]): string[] => some.flatMap(({ handle }) => handle ?? []);
  const lastWork = messages.findLastIndex(isWork);
  let verdict = await ask($, '/mod/compact', {
    ...{ trigger, focus, transcript: (await $.session.info()).transcriptPath },
    lastIds: lastWork < 0 ? [] : idsOf(messages.slice(lastWork)).reverse(),
    replyIds: idsOf(messages.filter(({ role }) => role === 'assistant')),
  });
  while (verdict.do === 'wait') verdict = await ask($, '/mod/verdict', {});
  return verdict;
}

const isOurs = (text: string): boolean => /^# (?:Session handoff - |Instructions kept across the handoff)/.test(text);
const fromUser = (text: string): Message => ({ role: 'user', text, toolUses: [] });

function replace({ trigger, messages }: CompactEvent, texts: string[]): CompactResult {
  replaced = { messages, wanted: false };
  // The prompt that set an automatic compaction off would be lost with the rest.
  const lastWork = messages.findLastIndex(isWork);
  const unanswered = trigger === 'manual' ? [] : messages.slice(lastWork + 1).filter(({ text }) => !isOurs(text));
  return { messages: [...texts.map(fromUser), ...unanswered] };
}

/**
 * Runs the user's PreCompact hooks, which an answer of ours would pass by, and resolves to their objection if they have one.
 * Claude Code runs them, and only then finds that one message is too few to summarise.
 */
async function runHooks(
  event: CompactEvent,
  next: (event: CompactEvent) => Promise<CompactResult>,
): Promise<string | undefined> {
  hooks = {};
  const outcome = await next({ ...event, messages: [fromUser('.')] }).catch(() => undefined);
  return outcome && 'skip' in outcome ? outcome.skip : undefined;
}

async function compact(
  $: Engine,
  event: CompactEvent,
  next: Next<CompactEvent, CompactResult>,
): Promise<CompactResult> {
  if (!(await ask($, '/mod/compacting', {}).catch(() => undefined))?.isOurs) return next(event);
  const objection = await runHooks(event, next);
  if (objection) return { skip: objection };
  const verdict = await verdictOn($, event).catch(
    (): Verdict => (next.signal.aborted ? { do: 'skip', reason: 'Interrupted.' } : { do: 'compact' }),
  );
  if (verdict.do === 'skip') return { skip: verdict.reason };
  if (verdict.do === 'replace') return replace(event, [verdict.text, verdict.instructions ?? []].flat());
  const native = await next(event);
  return verdict.do === 'compact' && verdict.reportsSummary ? supplemented($, native).catch(() => native) : native;
}

async function supplemented($: Engine, native: CompactResult): Promise<CompactResult> {
  if (!('messages' in native) || !native.messages[0]) return native;
  const [summary, ...kept] = native.messages;
  const { supplement } = await ask($, '/mod/summary', { summary: summary.text });
  return supplement ? { ...native, messages: [summary, fromUser(supplement), ...kept] } : native;
}

export function register(on: On): void {
  on('session.start', ($, event, next) => {
    $.clock.after(1, () => takeOrders($));
    $.clock.after(1, () => reportUsage($).catch(() => {}));
    return next(event);
  });

  // A handler of prompt.submit would tell this turn from the rest, but makes a refused command return to the box.
  on('turn.start', async ($, event, next) => {
    if (event.text?.startsWith('Implement the following plan:')) await fetchWhatWaits($).catch(() => {});
    return next(event);
  });

  on('session.measure', ($, event, next) => {
    $.clock.after(1, () => reportUsage($, event).catch(() => {}));
    return next(event);
  });

  on('session.compact', async ($, event, next) => {
    if (event.agentId !== undefined || event.trigger === 'precompute') return next(event);
    if (replaced?.wanted && event.trigger === 'manual') {
      const { messages } = replaced;
      replaced = undefined;
      return { messages };
    }
    return compact($, event, next).finally(() => {
      hooks = undefined;
    });
  });
  // They are not run a second time if Claude Code compacts by itself after all.
  on('classic.PreCompact', async (_$, event, next) => {
    const run = event.agent_id === undefined ? hooks : undefined;
    if (!run) return next(event);
    run.said ??= await next(event);
    return run.said;
  });
  // Claude Code would print the whole handoff as though the user had typed it. The model still gets all of it.
  on('ui.render', { component: 'UserMessage' }, (_$, event, next) => {
    const { text } = event.props;
    if (!text || !isOurs(text)) return next(event);
    return next({ ...event, props: { ...event.props, text: text.slice(2).split('\n', 1)[0] } });
  });
}
