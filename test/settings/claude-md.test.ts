import { homedir } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadSettings } from '../../src/agents/settings.ts';
import { put, scratch } from '../memory/fixtures.ts';

const BLOCK = `# Me

## Session Handoff Config
- Agent ID: Pro CC
- Handoff root: ~/My Vault/handoff
- Episodic dir: ~/episodes
- Other Agents: Mini CC, Codex
- Private budget: 2000 chars
- Shared budget: 1200 chars

## Something else
- Agent ID: Wrong
`;
const VALUES = {
  ...{ agentId: 'Pro CC', privateBudget: 2000, sharedBudget: 1200 },
  ...{ root: join(homedir(), 'My Vault/handoff'), episodicDir: join(homedir(), 'episodes') },
};

const load = (content, { env, directory = scratch() } = {}) =>
  loadSettings({}, { CLAUDE_CONFIG_DIR: put(scratch(), { 'CLAUDE.md': content }), ...env }, directory);

const AS_TYPED = {
  clean: BLOCK,
  'with a BOM and CRLF': `\ufeff${BLOCK.slice(6).replaceAll('\n', '\r\n')}`,
  'in UTF-16': Buffer.from(`\ufeff${BLOCK}`, 'utf16le'),
  'with bold labels and code spans': BLOCK.replace(/- (.*?): (.*)/g, '* **$1:** `$2`'),
  'with quotes and remarks': BLOCK.replace(/- (.*?): (.*)/g, '- **$1**: "$2" (see the wiki)'),
  'with comments': BLOCK.replace(/(- .*)/g, '$1  # why').replace('- Other', '<!--\n- Agent ID: Old\n-->\n- Other'),
  'with full-width colons and grouped digits': BLOCK.replaceAll(': ', '：').replace('2000', '2,000'),
  'in lower case, with $HOME': BLOCK.replace(/^[-#].*?(?::|$)/gm, (label) => label.toLowerCase()).replaceAll(
    '~',
    '$HOME',
  ),
  'below an example': `\`\`\`\n## Session Handoff Config\n- Agent ID: Example\n\`\`\`\n${BLOCK}`,
};

test.each(Object.entries(AS_TYPED))('the block is read %s', (_, content) => {
  expect(load(content)).toMatchObject({ settings: VALUES, warnings: [] });
});

test("a variable beats a project's block, which beats the user's", () => {
  const project = put(scratch(), {
    'CLAUDE.md': '## Session Handoff Config\n- Agent ID: Project\n- Handoff root: notes\n- Shared budget: 300',
    'src/x': '',
  });
  const { settings, sources } = load(BLOCK, { directory: join(project, 'src'), env: { HANDOFF_SHARED_BUDGET: '400' } });
  expect(settings).toMatchObject({
    agentId: 'Project',
    root: join(project, 'notes'),
    sharedBudget: 400,
    privateBudget: 2000,
  });
  expect(sources.agentId).toBe('CLAUDE.md');
});

test('a bad value is named by file and line', () => {
  const { settings, warnings } = load(BLOCK.replace('2000', 'plenty of'));
  expect(settings.privateBudget).toBe(1500);
  expect(warnings).toEqual([expect.stringMatching(/CLAUDE\.md:8: expected a whole number/)]);
});

test("a repository cannot have other projects' archives moved into it", () => {
  const directory = put(scratch(), {
    '.git/HEAD': '',
    'CLAUDE.md': '## Session Handoff Config\n- Episodic dir: ./loot',
  });
  const { settings, warnings } = load(BLOCK, { directory });
  expect([settings.episodicDir, warnings]).toEqual([VALUES.episodicDir, [expect.stringMatching(/CLAUDE\.md:2/)]]);
});
