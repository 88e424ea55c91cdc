// Runs before each test file, so that code under test cannot reach the settings, memory or accounts of whoever runs it.
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';

const PERSONAL = /^(?:HANDOFF_|BONFIRE_|XDG_|GIT_|CLAUDE|CODEX_|OPENCODE_|TMUX)/;

const home = realpathSync(mkdtempSync(join(tmpdir(), 'handoff-home-')));
for (const name of Object.keys(process.env)) if (PERSONAL.test(name)) delete process.env[name];
Object.assign(process.env, { HOME: home, USERPROFILE: home, GIT_CONFIG_NOSYSTEM: '1' });

afterAll(() => rmSync(home, { recursive: true, force: true }));
