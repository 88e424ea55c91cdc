// Runs in OpenCode's server. It decides nothing: it asks the wrapper, and makes the wrapper's requests.
import { setTimeout as sleep } from 'node:timers/promises';
import { messageOf } from '../../../platform/failure.ts';
import { idAt } from '../ids.ts';
import { type Additions, type News, type Order, OUR_PART, type PromptVerdict, SESSION_VARIABLE } from '../protocol.ts';
import { call } from './call.ts';
import type { BusEvent, Client, Config, Hooks, Prompt } from './hooks.ts';

/** The wrapper answers once it has loaded, and never if it could not. */
const WELCOME_TIMEOUT_MS = 15_000;
const RETRY_MS = 1000;
/** These run on a model of their own, and not on the conversation. */
const SIDE_AGENTS = ['title', 'compaction'];

function newsOf({ type, properties }: BusEvent): News | undefined {
  const { sessionID: sessionId, id = '', requestID = '', status, part } = properties;
  switch (type) {
    case 'session.created':
      return { sessionId, type: 'created' };
    case 'session.compacted':
      return { sessionId, type: 'compacted' };
    case 'session.status':
      return { sessionId, type: 'status', isIdle: status?.type === 'idle' };
    case 'message.part.updated':
      return part?.type === 'compaction' ? { sessionId, type: 'compaction-asked' } : undefined;
    case 'permission.asked':
    case 'question.asked':
      return { sessionId, type: 'asked', requestId: id };
    case 'permission.replied':
    case 'question.replied':
    case 'question.rejected':
      return { sessionId, type: 'answered', requestId: requestID };
    default:
      return undefined;
  }
}

/** What the user has set under the same name stays. The last rule that matches a tool counts, so ours come last. */
function addTo(config: Config, { mcp, permission, agent, skillFolders }: Additions): void {
  config.mcp = { ...mcp, ...config.mcp };
  config.agent = { ...agent, ...config.agent };
  config.permission = { ...config.permission, ...permission, ...config.permission };
  config.skills = { ...config.skills, paths: [...skillFolders, ...(config.skills?.paths ?? [])] };
}

function apply({ isLate, compacts, context }: PromptVerdict, { message, parts }: Prompt): void {
  const id = idAt('prt', message.time.created, 'first');
  if (isLate) {
    message.time.created = Date.now();
    message.id = idAt('msg', message.time.created);
    for (const part of parts) part.messageID = message.id;
  }
  const own = { messageID: message.id, sessionID: message.sessionID };
  if (compacts) parts.splice(0, Infinity, { ...own, id, type: 'compaction', auto: false });
  else if (context)
    parts.unshift({ ...own, id, type: 'text', text: context, synthetic: true, metadata: { [OUR_PART]: true } });
}

async function carryOut(client: Client, { id, method, url, directory, body }: Order & { id: number }): Promise<void> {
  try {
    const headers = { 'Content-Type': 'application/json' };
    const { data, error, response } = await client._client.request({
      method,
      url,
      body,
      headers,
      query: { directory },
    });
    if (!response.ok) throw new Error(`${response.status} ${JSON.stringify(error)}`);
    await call('done', { id, text: JSON.stringify(data) });
  } catch (error) {
    await call('done', { id, error: messageOf(error) });
  }
}

async function takeOrders(client: Client, disposed: AbortSignal): Promise<void> {
  while (!disposed.aborted) {
    const reply = await call('orders', {});
    if (!reply) await sleep(RETRY_MS, undefined, { ref: false });
    for (const order of reply?.orders ?? []) if (order.do === 'request') void carryOut(client, order);
  }
}

/** OpenCode starts it once for each directory, and again when the settings change. */
async function server({ client }: { client: Client }): Promise<Partial<Hooks>> {
  const welcome = await Promise.race([call('hello', {}), sleep(WELCOME_TIMEOUT_MS, undefined, { ref: false })]);
  if (!welcome) return {};
  const { additions, startVariables, shellVariables } = welcome;
  for (const name of Object.keys(startVariables)) delete process.env[name];
  const disposal = new AbortController();
  void takeOrders(client, disposal.signal);

  let compaction: Config['compaction'];
  const owedSummaries = new Set<string>();
  const seenAtWork = new Set<string>();
  /** News goes in order, and before any call that comes after it. */
  let told: Promise<unknown> = Promise.resolve();
  const tell = (news: News | undefined): void => {
    if (news?.type === 'status') seenAtWork[news.isIdle ? 'delete' : 'add'](news.sessionId);
    if (news) told = told.then(() => call('news', news));
  };

  return {
    config(config) {
      compaction = config.compaction;
      addTo(config, additions);
    },
    event: ({ event }) => tell(newsOf(event)),
    dispose() {
      disposal.abort();
      // Their turns end with it, and we would not hear of that.
      for (const sessionId of seenAtWork) tell({ sessionId, type: 'status', isIdle: true });
      Object.assign(process.env, startVariables);
    },
    async 'chat.message'({ sessionID: sessionId }, prompt) {
      const typed = prompt.parts.filter(({ synthetic }) => !synthetic);
      if (typed.length === 0) return;
      await told;
      const text = typed.flatMap((part) => part.text ?? []).join('\n');
      apply((await call('prompt', { sessionId, text })) ?? {}, prompt);
    },
    async 'chat.params'({ sessionID: sessionId, agent, model: { limit } }, { maxOutputTokens = limit.output }) {
      const limits = { ...limit, output: maxOutputTokens, reserved: compaction?.reserved };
      if (SIDE_AGENTS.includes(agent)) return;
      tell({ sessionId, type: 'request', limits: { ...limits, compactsItself: compaction?.auto !== false } });
    },
    async 'shell.env'({ sessionID = '' }, { env }) {
      Object.assign(env, shellVariables, { [SESSION_VARIABLE]: sessionID });
    },
    async 'tool.execute.before'({ tool, sessionID: sessionId }) {
      if (Object.hasOwn(additions.permission, tool)) await call('recalling', { sessionId });
    },
    async 'experimental.session.compacting'({ sessionID: sessionId }, { context }) {
      await told;
      const { focus, reportsSummary } = (await call('compacting', { sessionId })) ?? {};
      if (focus) context.push(`The user asks that the summary attend to this: ${focus}`);
      if (reportsSummary) owedSummaries.add(sessionId);
    },
    async 'experimental.text.complete'({ sessionID: sessionId, messageID: messageId }, { text: summary }) {
      if (summary.trim() && owedSummaries.delete(sessionId))
        await call('summarised', { sessionId, messageId, summary });
    },
  };
}

export default { id: 'handoff-tui', server };
