import { parseObject, stringIn } from '../../platform/json.ts';
import type { HookCall, HookDialect } from '../hooks/hook-event.ts';
import { formatAnswer } from '../hooks/hook-json.ts';
import type { HookSpec } from '../hooks/hook-protocol.ts';

/** What our /compact sends, followed by its text. A hook stops it, so the model reads it only if none ran. */
export const COMPACT_PROMPT = 'Answer only "handoff-tui did not hear that. Type /compress." The user typed: /compact';

const UNRECORDED = 'Gemini CLI has stopped recording this conversation.';
const WITHOUT_WRAPPER = 'handoff-tui does not run this session. Type /compress.';

function callOf(name: string, { source, reason, prompt }: Record<string, unknown>): HookCall | undefined {
  const text = stringIn(prompt);
  switch (name) {
    case 'SessionStart':
      // Gemini throws away what a hook adds to a session that is cleared or resumed.
      if (source === 'startup') return { name: 'started', how: 'new' };
      return { name: 'found', how: source === 'clear' ? 'cleared' : 'resumed' };
    case 'BeforeAgent':
      if (!text.startsWith(COMPACT_PROMPT)) return { name: 'prompt', text, byUser: true };
      return { name: 'compacting', trigger: 'manual', focus: text.slice(COMPACT_PROMPT.length).trim() || undefined };
    case 'AfterTool':
      return { name: 'tool' };
    case 'SessionEnd':
      return { name: 'ended', cleared: reason === 'clear' };
    default:
      return undefined;
  }
}

export const geminiDialect: HookDialect = {
  allowance: Number.POSITIVE_INFINITY,
  capacity: Number.POSITIVE_INFINITY,
  sizeOf: ({ length }) => length,
  summaryComesFirst: true,

  parse(input) {
    const payload = parseObject(input) ?? {};
    const [nameInAgent = '', id = '', transcript = '', directory = ''] = [
      payload.hook_event_name,
      payload.session_id,
      payload.transcript_path,
      payload.cwd,
    ].map(stringIn);
    if (!nameInAgent || !id) throw new Error(`The input is not a hook's payload (${input.length} characters)`);
    const call = callOf(nameInAgent, payload);
    const doubt = call?.name === 'compacting' && !transcript ? { doubt: UNRECORDED } : {};
    return call && { ...call, ...doubt, nameInAgent, session: { id, transcript, directory } };
  },

  format(event, answer) {
    if (event.name === 'compacting')
      return { decision: 'block', reason: answer.do === 'refuse' ? answer.reason : WITHOUT_WRAPPER };
    // Gemini writes < and > as entities, and leaves & alone. This keeps the text as it was readable from its record.
    const unambiguous = (text: string): string => text.replace(/&(?=(?:lt|gt|amp);)/g, '&amp;');
    return formatAnswer(event, 'text' in answer ? { ...answer, text: unambiguous(answer.text) } : answer);
  },

  // PreCompress fires before every request, whether or not a compression follows, and nothing fires after one.
  compactedSince: async (transcript, time) =>
    ((await (await import('./transcript/landmarks.ts')).lastCompression(transcript)) ?? 0) > time,
};

const fields = { name: 'handoff-tui', timeout: 60_000 };

export const INSTALLED_HOOKS: HookSpec[] = [
  { event: 'SessionStart', fields },
  { event: 'BeforeAgent', fields },
  // Only a command's output is fenced, so that what a hook adds to it can be told from what it printed.
  { event: 'AfterTool', matcher: '^run_shell_command$', onlyWhenDue: true, fields },
  { event: 'SessionEnd', fields },
];
