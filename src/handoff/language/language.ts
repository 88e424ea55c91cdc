/**
 * The phrases by which a language gives a rule, an approval, a correction and so on. Each is matched in lower case,
 * and on whole words where the language has spaces. `^` is the start of a clause, after any lead-in, and `\w` is a letter.
 *
 * A cue that is missing costs little, since the log has the user's words anyway. One that is wrong misleads.
 */
export interface Cues {
  /** Plainly meant to hold from now on. */
  rule: RegExp[];
  /** Looks like a rule, but says how things are. */
  description: RegExp[];
  /** Holds for the moment only. */
  forNow: RegExp[];
  forbids: RegExp[];
  permits: RegExp[];
  /** Gives leave for one occasion. */
  once: RegExp[];
  correction: RegExp[];
  /** Names one thing in place of another. */
  replaces: RegExp[];
  /** Takes back what was said just before. */
  takesBack: RegExp[];
  /** Cannot be understood without what came before. */
  refersBack: RegExp[];
  /** Turns to other work. */
  movesOn: RegExp[];
  /** Puts a task off. What the cue matches is no part of the task. */
  todo: RegExp[];
  /** The same, inside a sentence that is kept whole. */
  later: RegExp[];
  callsOff: RegExp[];
  done: RegExp[];
  notDone: RegExp[];
  /** Heads, or leads into, what the agent will do next. */
  next: RegExp[];
  /** Tells the user what to do on their own side. */
  advice: RegExp[];
}

export type Cue = keyof Cues;

export interface Language {
  /** Tells its text from all other. Absent for those in Latin letters, which are all tried. */
  script?: RegExp;
  /** Whether a cue may stand inside a longer run of letters. */
  joinsWords?: boolean;
  /** May come before an order without changing it. */
  leadIn: RegExp;
  /** A message of nothing but these says "yes" or "go on". */
  approval: RegExp;
  /** Thanks, praise, greetings and goodbyes, which ask for nothing. */
  courtesy: RegExp;
  /** What stands round the number or letter of an option that is chosen. */
  choice: RegExp;
  /** Words that say nothing of what a sentence is about, parted by white space. */
  filler: string;
  cues: Cues;
}
