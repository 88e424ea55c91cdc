// The manual's tables of keys and settings, made from the tables that the program runs on.

import { definitionOf, SETTING_NAMES } from '../src/agents/settings.ts';
import { variablesOf } from '../src/settings/definitions.ts';
import { type Binding, EDITOR_KEYS, labelOf, PANE_KEYS, REVIEW_KEYS } from '../src/ui/keys.ts';
import { PICKER_KEYS } from '../src/ui/picker/picker-keys.ts';
import { READER_KEYS } from '../src/ui/reader/reader-keys.ts';

const code = (text: string): string => `\`${text}\``;

function table(heading: string[], rows: string[][]): string {
  const lines = [heading, heading.map(() => '---'), ...rows];
  return lines.map((cells) => `| ${cells.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |\n`).join('');
}

function keyTable(bindings: Record<string, Binding>): string {
  const rows = Object.values(bindings).map(({ keys, does }) => [keys.map(labelOf).map(code).join(' '), does]);
  return table(['Key', 'Does'], rows);
}

function settingTable(): string {
  const rows = SETTING_NAMES.map((name) => {
    const { fallback, expected, description } = definitionOf(name);
    const variables = variablesOf(name, definitionOf(name));
    const shown = name === 'agentId' ? 'the short host name' : code(fallback);
    return [code(name), variables.map(code).join(', '), shown, `${description} Takes ${expected}.`];
  });
  return table(['Setting', 'Variable', 'Default', 'Meaning'], rows);
}

const TABLES: Record<string, string> = {
  pane: keyTable(PANE_KEYS),
  review: keyTable(REVIEW_KEYS),
  picker: keyTable(PICKER_KEYS),
  reader: keyTable(READER_KEYS),
  editor: keyTable(EDITOR_KEYS),
  settings: settingTable(),
};

/** Rewrites the table under each `<!-- table: name -->`. */
export function withTables(page: string): string {
  return page.replace(
    /(<!-- table: (\w+) -->\n)(?:\|.*\n)*/g,
    (_old, mark: string, name: string) => mark + TABLES[name],
  );
}
