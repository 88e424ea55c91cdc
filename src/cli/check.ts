import type { Finding } from '../agents/agent.ts';
import { AGENTS, DEFAULT_AGENT } from '../agents/registry.ts';
import { loadSettings } from '../agents/settings.ts';
import { examineAgent, examineMachine, lookFor } from '../install/examine.ts';
import { plainText } from '../text/plain-text.ts';
import { print } from './output.ts';

const SUBJECT_COLUMNS = 10;

export function printFindings(heading: string, findings: readonly Finding[]): void {
  print(heading);
  for (const { subject, text, fix } of findings) {
    print(plainText(`${fix ? '!' : ' '} ${subject.padEnd(SUBJECT_COLUMNS)} ${text}`));
    if (fix) print(plainText(`  ${''.padEnd(SUBJECT_COLUMNS)} ${fix}`));
  }
}

/** Resolves to 1 if anything needs mending. */
export async function check(): Promise<number> {
  const { settings, warnings } = loadSettings();
  const hasAnAgent = AGENTS.some((agent) => lookFor(agent, settings));
  const reports = await Promise.all(
    AGENTS.map(async (agent) => ({
      heading: agent.name,
      findings: await examineAgent(agent, settings, !hasAnAgent && agent === DEFAULT_AGENT),
    })),
  );
  reports.push({ heading: 'This machine', findings: examineMachine(settings, warnings) });
  for (const { heading, findings } of reports) printFindings(heading, findings);
  return reports.some(({ findings }) => findings.some(({ fix, isOptional }) => fix && !isOptional)) ? 1 : 0;
}
