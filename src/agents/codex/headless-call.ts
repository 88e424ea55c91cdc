import * as v from 'valibot';
import { Failure } from '../../platform/failure.ts';
import type { HeadlessCall } from '../agent.ts';
import { connectionArguments } from '../argument-kinds.ts';
import { runHeadless } from '../run-headless.ts';
import { COMMAND_LINE } from './arguments.ts';

const Servers = v.pipe(v.string(), v.parseJson(), v.array(v.object({ name: v.string() })));
const Line = v.pipe(
  v.string(),
  v.parseJson(),
  v.union([
    v.object({ item: v.object({ type: v.literal('agent_message'), text: v.string() }) }),
    v.object({ error: v.object({ message: v.string() }) }),
  ]),
);

/** Codex has no switch for "no tools", so each kind goes by itself. The read-only sandbox stops a patch. */
const FEATURES_OFF = `hooks shell_tool unified_exec apps plugins multi_agent goals browser_use computer_use
  image_generation view_image code_mode_host`.split(/\s+/);

/** Leaves out AGENTS.md and the lists of skills and permissions, and runs no program of the user's at the end. */
const ONLY_THE_PROMPT = [
  'project_doc_max_bytes=0',
  'skills.include_instructions=false',
  'include_permissions_instructions=false',
  'include_environment_context=false',
  'features.memories=false',
  'notify=[]',
];

const setting = (assignment: string): string[] => ['-c', assignment];

async function withoutTools(call: HeadlessCall, connection: readonly string[]): Promise<string[]> {
  const features = FEATURES_OFF.flatMap((feature) => setting(`features.${feature}=false`));
  const { stdout, complaint } = await runHeadless({ ...call, prompt: '' }, [
    ...connection,
    ...features,
    'mcp',
    'list',
    '--json',
  ]);
  const servers = v.safeParse(Servers, stdout);
  if (!servers.success) throw new Failure(`its MCP servers could not be turned off (${complaint})`);
  const settings = [
    'web_search="disabled"',
    'approval_policy="never"',
    ...servers.output.map(({ name }) => `mcp_servers.${name}.enabled=false`),
  ];
  return [...features, ...settings.flatMap(setting)];
}

export async function askHeadless(call: HeadlessCall): Promise<string> {
  const connection = connectionArguments(call.launchArguments, COMMAND_LINE);
  const model = Object.entries({ model: call.model, model_provider: call.provider }).flatMap(([key, value]) =>
    value ? setting(`${key}=${JSON.stringify(value)}`) : [],
  );
  const exec = ['exec', '--sandbox', 'read-only', '--ephemeral', '--skip-git-repo-check', '--json', '-'];
  const args = [
    ...connection,
    ...(await withoutTools(call, connection)),
    ...model,
    ...ONLY_THE_PROMPT.flatMap(setting),
    ...exec,
  ];
  const { stdout, complaint } = await runHeadless(call, args);
  const outcomes = stdout.split('\n').map((line) => v.safeParse(Line, line));
  const last = outcomes.findLast((outcome) => outcome.success)?.output;
  if (last && 'item' in last) return last.item.text;
  throw new Failure(last?.error.message ?? complaint);
}
