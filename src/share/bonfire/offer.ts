import { projectAt, projectName } from '../../git/project.ts';
import type { Handoff } from '../../handoff/model.ts';
import { messageOf } from '../../platform/failure.ts';
import { findBonfireAccount } from './account.ts';
import { consentFor, recordConsent } from './consent.ts';
import { episodesOf } from './episodes.ts';
import { type Posting, postEpisodes } from './post.ts';

/** Resolves to nothing if the user gives no answer, or cannot be asked. */
export type Confirm = (question: string) => Promise<boolean | undefined>;

/** Resolves to nothing when there is nothing to tell the user. */
export type Post = () => Promise<Posting | undefined>;

const NO_POST: Post = async () => undefined;

/**
 * Settles whether an exported handoff goes to Bonfire, asking the first time in each project, and gives the posting
 * to be done. `answer` stands in for the question, and replaces an earlier answer. Neither step throws.
 */
export async function offerToBonfire(handoff: Handoff, confirm: Confirm, answer?: boolean): Promise<Post> {
  try {
    const account = findBonfireAccount();
    if (!account) return answer ? notPosted('BONFIRE_API_KEY and BONFIRE_ID must both be set.') : NO_POST;
    const project = projectAt(handoff.origin.directory);
    const name = projectName(project.id);
    const earlier = consentFor(project, account);
    const question = `Post to Bonfire at ${new URL(account.url).host} whatever is exported from ${name}?`;
    const allowed = answer ?? earlier ?? (await confirm(question));
    if (allowed === undefined) return notPosted('this project has not been confirmed. "export --bonfire" confirms it.');
    if (allowed !== earlier) recordConsent(project, account, allowed);
    const episodes = episodesOf(handoff, name, new Date());
    return allowed ? () => postEpisodes(account, episodes) : NO_POST;
  } catch (error) {
    return notPosted(messageOf(error));
  }
}

function notPosted(cause: string): Post {
  return async () => ({ complete: false, line: `Nothing was posted to Bonfire: ${cause}` });
}
