import { codex } from '../agents/codex/agent.ts';
import { planLimits } from '../agents/codex/limits.ts';
import { findExecutable } from '../agents/find-executable.ts';
import { loadSettings } from '../agents/settings.ts';
import { Failure } from '../platform/failure.ts';
import { plainText } from '../text/plain-text.ts';
import { grouped } from '../text/wording.ts';
import { complain, print } from './output.ts';

export interface LimitOptions {
  catalog?: string | true;
  percent: string;
  reserve: string;
  dryRun?: boolean;
}

const MAX_RESERVE = 1_000_000;

function numberFrom(text: string, option: string, least: number, most: number): number {
  const value = /^\d[\d,_]*(\.\d+)?%?$/.test(text) ? Number(text.replace(/[,_%]/g, '')) : Number.NaN;
  if (value >= least && value <= most) return value;
  throw new Failure(`${option} cannot be ${JSON.stringify(text)}: expected ${least} to ${grouped(most)}.`, {
    exitCode: 2,
  });
}

export async function codexLimits(options: LimitOptions): Promise<void> {
  const percent = numberFrom(options.percent, '--percent', 1, 100);
  const reserve = Math.round(numberFrom(options.reserve, '--reserve', 0, MAX_RESERVE));
  const executable = (): string => findExecutable(codex, loadSettings().settings);
  const { file, text, changes, warnings } = await planLimits({ percent, reserve }, options.catalog, executable);
  for (const { model, from, to } of changes)
    print(plainText(`${model}: ${from ? grouped(from) : 'unset'} -> ${grouped(to)}`));
  warnings.forEach(complain);
  if (text === file.text) return print(`${file.path} is already so.`);
  if (options.dryRun) return print(`Would write ${file.path}.`);
  const backup = file.backUp();
  file.write(text);
  print(`Wrote ${file.path}.${backup ? ` The old file is ${backup}.` : ''}`);
}
