import { existsSync, readFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { orUndefined } from '../platform/failure.ts';
import { decodeText } from '../text/decode-text.ts';
import type { SettingName } from './definitions.ts';

export interface BlockValue {
  text: string;
  /** The file and line that it stands on. */
  place: string;
}

type Block = Partial<Record<SettingName, BlockValue>>;

const SETTINGS_BY_LABEL = new Map<string, SettingName>([
  ['agentid', 'agentId'],
  ['handoffroot', 'root'],
  ['episodicdir', 'episodicDir'],
  ['privatebudget', 'privateBudget'],
  ['sharedbudget', 'sharedBudget'],
]);
const PROJECT_FILES = ['CLAUDE.md', join('.claude', 'CLAUDE.md'), 'CLAUDE.local.md'];

const HEADING = /^ {0,3}#{1,6}\s+(.*)/;
const TITLE = /^\W*session\s+handoff\s+config/i;
const FENCE = /^\s*(?:```|~~~)/;
const ENTRY = /^((?:\s*[+•]\s)?[\w\s*`-]+)[:：](?:\*\*|__)?(.*)/;
const QUOTED = /^(?:`([^`]*)`|"([^"]*)"|'([^']*)'|“([^”]*)”|\*\*(.*?)\*\*)/;

/** The "Session Handoff Config" block, which claude-session-handoff reads too. A project's beats the user's. */
export function readClaudeMdBlock(directory: string, userFile: string, warn: (warning: string) => void): Block {
  const blocks = [blockIn(userFile)];
  for (const folder of foldersDownTo(directory)) {
    for (const file of PROJECT_FILES.map((name) => join(folder, name)).filter((file) => file !== userFile)) {
      const block = blockIn(file);
      // Every project's archives are moved there, and a repository may be anyone's.
      if (block.episodicDir && !block.root && isInRepository(folder)) {
        warn(`Ignoring ${block.episodicDir.place}: a repository may set the episodic folder only with the root.`);
        delete block.episodicDir;
      }
      blocks.push(block);
    }
  }
  return Object.assign({}, ...blocks);
}

function foldersDownTo(directory: string): string[] {
  return dirname(directory) === directory ? [directory] : [...foldersDownTo(dirname(directory)), directory];
}

function isInRepository(directory: string): boolean {
  return foldersDownTo(directory).some((folder) => folder !== homedir() && existsSync(join(folder, '.git')));
}

function blockIn(file: string): Block {
  // The file is the agent's, which says so itself if it cannot be read.
  return orUndefined(() => parseBlock(decodeText(readFileSync(file)), file)) ?? {};
}

function parseBlock(text: string, file: string): Block {
  const block: Block = {};
  let inBlock = false;
  let fenced = false;
  const uncommented = text.replace(/<!--[\s\S]*?(-->|$)/g, (comment, end) =>
    end ? comment.replace(/[^\r\n]/g, '') : comment,
  );
  for (const [index, line] of uncommented.split(/\r\n?|\n/).entries()) {
    if (FENCE.test(line)) fenced = !fenced;
    const heading = fenced ? undefined : HEADING.exec(line)?.[1];
    if (heading !== undefined) inBlock = TITLE.test(heading);
    const [, label = '', value = ''] = (inBlock && ENTRY.exec(line)) || [];
    const name = SETTINGS_BY_LABEL.get(label.toLowerCase().replace(/[^a-z]/g, ''));
    if (name) block[name] = { text: settingText(name, value.trim(), file), place: `${file}:${index + 1}` };
  }
  return block;
}

function settingText(name: SettingName, written: string, file: string): string {
  const value = QUOTED.exec(written)?.slice(1).join('') ?? written.replace(/\s(?:#|←|<-).*/, '').trimEnd();
  if (name === 'agentId') return value.endsWith(')') ? value.replace(/\s\(.*/, '').trimEnd() : value;
  if (name.endsWith('Budget')) return value.replace(/(?:char|字).*/i, '').trimEnd();
  const path = value.replace(/^\$(?:HOME\b|\{HOME\})|^%USERPROFILE%/, '~').replaceAll('\\ ', ' ');
  return path === '' || path.startsWith('~') ? path : resolve(dirname(file), path);
}
