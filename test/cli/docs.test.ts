import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { withTables } from '../../scripts/doc-tables.ts';
import { COMMAND_NAMES } from '../../src/cli/command-names.ts';

describe('the manual', () => {
  it.each(['docs/usage.md', 'docs/picker.md', 'docs/reader.md', 'docs/settings.md'])(
    'has current tables in %s ("npm run docs" writes them)',
    (path) => {
      const page = readFileSync(path, 'utf8');
      expect(page).toContain('<!-- table:');
      expect(page).toBe(withTables(page));
    },
  );

  it('lists every command', () => {
    const page = readFileSync('docs/settings.md', 'utf8');
    expect(COMMAND_NAMES.filter((name) => !page.includes(`| \`handoff-tui ${name}`))).toEqual([]);
  });
});
