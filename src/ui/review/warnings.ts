// What the user would regret having handed off.
import type { Handoff, Item, Rendering } from '../../handoff/model.ts';
import { lostToBudget } from '../../handoff/render/inventory.ts';
import { clipped } from '../../text/rows.ts';
import { counted } from '../../text/wording.ts';
import type { BriefStatus } from '../view.ts';

const NAME_COLUMNS = 30;

export interface Warning {
  text: string;
  /** What it is about. */
  items: Item[];
}

export function warningsOf(
  { handoff, rendering }: { handoff: Handoff; rendering: Rendering },
  brief: { status: BriefStatus; outdatedSince?: number },
): Warning[] {
  const lost = lostToBudget(handoff, rendering.fates);
  const stale = handoff.items.filter(({ check, dropped }) => check?.filesChangedSince && !dropped);
  return [
    ...(['rule', 'task'] as const).map((kind) => {
      const items = lost.filter((item) => item.kind === kind);
      const verb = items.some(({ id }) => rendering.fates[id] === 'left-out') ? 'leaves out' : 'cuts';
      return items[0] && { items, text: `The budget ${verb} ${counted(items.length, kind)}: ${items[0].text}` };
    }),
    stale[0] && { items: stale, text: staleChecks(stale) },
    brief.outdatedSince !== undefined &&
      brief.status.name !== 'coming' && {
        items: handoff.items.filter(({ asOf }) => asOf !== undefined),
        text: `The brief is out of date: it was written in turn ${brief.outdatedSince}.`,
      },
  ].flatMap((warning) => warning || []);
}

function staleChecks(items: readonly Item[]): string {
  const [first, ...others] = items.map(({ check }) => `\`${clipped(check?.command ?? '', NAME_COLUMNS)}\``);
  const rest = others.length > 1 ? counted(others.length, 'other check') : others[0];
  return `Not run since the last edit: ${rest ? `${first} and ${rest}` : first}.`;
}
