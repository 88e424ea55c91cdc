import { existsSync, lstatSync, readdirSync, readFileSync, rmdirSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { HookSetup } from '../agents/agent.ts';
import { SKILL_PATH, skillText } from '../memory/skill.ts';
import { replaceFile } from '../store/files.ts';

const OUR_MARK = '<!-- From handoff-tui';

/** The session-handoff skill in one agent's own folder. One without our mark is someone else's, and is left alone. */
export class InstalledSkill {
  readonly path: string;

  constructor({ hookFile }: HookSetup) {
    this.path = join(dirname(hookFile), SKILL_PATH);
  }

  get state(): 'absent' | 'ours' | 'foreign' {
    if (!existsSync(this.path)) return 'absent';
    return readFileSync(this.path, 'utf8').includes(OUR_MARK) ? 'ours' : 'foreign';
  }

  install(): void {
    if (this.state !== 'foreign') replaceFile(this.path, skillText());
  }

  uninstall(): void {
    if (this.state !== 'ours') return;
    rmSync(this.path);
    const own = dirname(this.path);
    for (const folder of [own, dirname(own)]) {
      if (lstatSync(folder).isDirectory() && readdirSync(folder).length === 0) rmdirSync(folder);
    }
  }
}
