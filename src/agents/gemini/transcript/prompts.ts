import type { EventBody } from '../../../transcript/events.ts';

/** Something said in the user's role. A summary has no offset, since nobody can go back to before one. */
interface Prompt {
  id: string;
  text: string;
  offset?: number;
}

/** Enough to tell one "continue" from another. */
const COMPARED_PROMPTS = 8;

/** The prompts that still stand. Gemini records copies of them under new ids, which are known by their texts. */
export class Prompts {
  readonly #standing: Prompt[] = [];
  readonly #copies = new Map<string, string[]>();

  add(prompt: Prompt): void {
    this.#standing.push(prompt);
  }

  addCopy(id: string, texts: string[]): void {
    this.#copies.set(id, texts);
  }

  /** Goes back to before a message. */
  rewindTo(id: string): EventBody[] {
    const texts = this.#copies.get(id);
    const index = this.#standing.findLastIndex((prompt) => prompt.id === id || texts?.includes(prompt.text));
    return index < 0 ? [] : this.#dropFrom(index);
  }

  /** Goes back to where a loaded conversation ends, given the texts of its prompts. Nothing if it is not this one. */
  returnTo(loaded: readonly string[][]): EventBody[] | undefined {
    const known = new Set(this.#standing.map(({ text }) => text));
    if (!loaded.at(-1)?.some((text) => known.has(text))) return undefined;
    const latestFirst = loaded
      .flat()
      .filter((text) => known.has(text))
      .slice(-COMPARED_PROMPTS)
      .reverse();
    const agreement = this.#standing.map((_prompt, end) => {
      const differing = latestFirst.findIndex((text, back) => this.#standing[end - back]?.text !== text);
      return differing < 0 ? latestFirst.length : differing;
    });
    return this.#dropFrom(agreement.lastIndexOf(agreement.reduce((one, other) => Math.max(one, other))) + 1);
  }

  clear(): void {
    this.#dropFrom(0);
  }

  #dropFrom(index: number): EventBody[] {
    const to = this.#standing.splice(index).find(({ offset }) => offset !== undefined)?.offset;
    return to === undefined ? [] : [{ type: 'rewind', to }];
  }
}
