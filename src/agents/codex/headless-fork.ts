import * as v from 'valibot';
import { Failure } from '../../failure.ts';
import type { ForkRequest } from '../agent.ts';
import { runHeadless } from '../run-headless.ts';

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

async function withoutTools(request: ForkRequest): Promise<string[]> {
  const features = FEATURES_OFF.flatMap((feature) => ['-c', `features.${feature}=false`]);
  const { stdout, complaint } = await runHeadless({ ...request, prompt: '' }, [...features, 'mcp', 'list', '--json']);
  const servers = v.safeParse(Servers, stdout);
  if (!servers.success) throw new Failure(`its MCP servers could not be turned off (${complaint})`);
  const settings = [
    'web_search="disabled"',
    'approval_policy="never"',
    ...servers.output.map(({ name }) => `mcp_servers.${name}.enabled=false`),
  ];
  return [...features, ...settings.flatMap((setting) => ['-c', setting])];
}

export async function forkHeadless(request: ForkRequest): Promise<string> {
  const fork = ['exec', '--sandbox', 'read-only', 'fork', '--ephemeral', '--skip-git-repo-check', '--json'];
  const args = [...(await withoutTools(request)), ...fork, request.sessionId, '-'];
  const { stdout, complaint } = await runHeadless(request, args);
  const outcomes = stdout.split('\n').map((line) => v.safeParse(Line, line));
  const last = outcomes.findLast((outcome) => outcome.success)?.output;
  if (last && 'item' in last) return last.item.text;
  throw new Failure(last?.error.message ?? complaint);
}
