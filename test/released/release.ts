// Each file in stored/ is a part of a home folder as release 87efab9 left it: texts by path, with {{placeholders}}.
// They are never written anew. A later release adds files of its own.
import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { execa } from 'execa';
import { CLI, createWorld } from '../rig/world.ts';

export const HOOK_FILES = { claude: '.claude/settings.json', codex: '.codex/hooks.json' };
export const VERSIONS = { claude: '2.1.358', codex: '0.177.3', cappedCodex: '0.140.0' };
/** Higher than any system gives out. */
const DEAD_PID = 2_000_000_000;

const sha256 = (text) => createHash('sha256').update(text).digest('hex');
export const readJson = (path) => JSON.parse(readFileSync(path, 'utf8'));

function filler(world) {
  const values = {
    home: () => world.home,
    data: () => world.data,
    config: () => join(world.home, process.platform === 'darwin' ? 'Library/Preferences' : '.config', 'handoff-tui'),
    server: () => world.server,
    // These two stand in a shell script.
    node: () => `'${process.execPath}'`,
    dist: () => `'${dirname(CLI)}'`,
    now: () => Date.now(),
    agentPid: () => process.pid,
    deadPid: () => DEAD_PID,
    // What tells apart the folders of two paths with one last name.
    tag: (path) => sha256(join(world.home, path)).slice(0, 8),
    checksum: (path) => sha256(readFileSync(join(world.home, path))),
  };
  return (text) => text.replace(/\{\{(\w+)(?: (.+?))?\}\}/g, (_, name, argument) => values[name](argument));
}

/** A fixture beside this file, with its placeholders filled for `world`. */
export function released(name, world) {
  const text = readFileSync(join(import.meta.dirname, `${name}.json`), 'utf8');
  return JSON.parse(world ? filler(world)(text) : text);
}

/** Puts the release's files in their places, and gives their texts by path. */
export function restore(world, name) {
  const fill = filler(world);
  const files = {};
  for (const entry of Object.entries(released(`stored/${name}`))) {
    const [path, text] = entry.map(fill);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, path.endsWith('.gz') ? gzipSync(text) : text);
    files[path] = text;
  }
  return files;
}

/** A machine on which the release has been at work. `stored(/name/)` is the path and text of one of its files. */
export async function upgradedWorld(names, agent = 'claude') {
  const world = await createWorld(agent);
  world.env.HANDOFF_AGENT_ID = 'Desk';
  const files = Object.assign({}, ...names.map((name) => restore(world, name)));
  function stored(pattern) {
    const path = Object.keys(files).find((each) => pattern.test(each));
    return { path, text: files[path] };
  }
  return { ...world, files, stored };
}

/** A program in an agent's place, which tells its version, notes how it was started, and waits. */
export function recordingAgent(world, agent, version = VERSIONS[agent]) {
  const path = join(world.root, `${agent}-${version}`);
  const script = `#!/bin/sh
[ "$1" = --version ] && { echo ${version}; exit; }
case " $* " in *" app-server "* | *" plugin "*) exit 1 ;; esac
printf '%s\\0' "$@" > "$0.args"
env | grep '^HANDOFF_' > "$0.part" && mv "$0.part" "$0.env"
[ -t 0 ] && exec cat >/dev/null
exit 7
`;
  writeFileSync(path, script, { mode: 0o755 });
  const lines = (suffix, end) =>
    readFileSync(path + suffix, 'utf8')
      .split(end)
      .slice(0, -1);
  return {
    path,
    hasStarted: () => existsSync(`${path}.env`),
    args: () => lines('.args', '\0'),
    env: () => Object.fromEntries(lines('.env', '\n').map((line) => line.split(/=(.*)/, 2))),
  };
}

/** The wrapper round a recording agent. */
export async function wrapRecording(world, agent, { version, flags = [] } = {}) {
  const recording = recordingAgent(world, agent, version);
  const screen = world.open(process.execPath, [CLI, agent, `--${agent}-bin`, recording.path, ...flags], { agent });
  await screen.until(recording.hasStarted, 'the agent to start');
  return { ...recording, screen };
}

export const transcriptOf = (world, id) => join(world.home, 'transcripts', `${id}.jsonl`);

/** Runs one hook's command as an agent does, and resolves to its answer. */
export async function runHook(world, command, { id, event, ...fields }, env = {}) {
  const payload = { session_id: id, transcript_path: transcriptOf(world, id), cwd: world.project };
  const input = JSON.stringify({ ...payload, hook_event_name: event, ...fields });
  const options = { cwd: world.project, env: { ...world.env, ...env }, extendEnv: false, input };
  const { stdout } = await execa('sh', ['-c', command], options);
  const { hookSpecificOutput, systemMessage = '' } = JSON.parse(stdout || '{}');
  return { context: hookSpecificOutput?.additionalContext ?? '', notice: systemMessage };
}

/** The commands that the agent's settings hold for a call. */
export function installedCommands(world, agent, { event, source }) {
  return readJson(join(world.home, HOOK_FILES[agent]))
    .hooks[event].filter(({ matcher }) => !matcher || matcher.split('|').includes(source))
    .flatMap(({ hooks }) => hooks.map(({ command }) => command));
}

/** Runs all the installed hooks of a call side by side. */
export async function fire(world, agent, call) {
  const commands = installedCommands(world, agent, call);
  const answers = await Promise.all(commands.map((command) => runHook(world, command, call)));
  const all = (field) => answers.flatMap((answer) => answer[field] || []).join('\n');
  return { context: all('context'), notice: all('notice') };
}
