import { loadSettings } from '../../agents/settings.ts';
import { forgetSession } from '../forgetting/forget-session.ts';

export async function removeHandoffsOf(id: string, _entries: unknown, root: string): Promise<void> {
  await forgetSession(id, loadSettings({ root }).settings);
}
