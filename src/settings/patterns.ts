import { orUndefined } from '../platform/failure.ts';
import { variablesOf } from './definitions.ts';
import { patternsIn } from './formats.ts';
import { asLines, readSettingsFile } from './settings-file.ts';

/** As `readSettings` would choose, which also warns of a malformed value. No flag or CLAUDE.md can set these. */
export function readPatterns(name: 'redactPatterns' | 'redactExceptions'): RegExp[] {
  const given = [
    ...variablesOf(name).map((variable) => process.env[variable]),
    asLines(orUndefined(readSettingsFile)?.[name]),
  ];
  const texts = given.map((each) => String(each ?? '').trim()).filter(Boolean);
  return texts.map(patternsIn).find(Boolean) ?? [];
}
