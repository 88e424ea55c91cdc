import { Writable } from 'node:stream';
import { isDeepStrictEqual } from 'node:util';
import { type DOMElement, type Instance, render } from 'ink';
import type { ReactElement } from 'react';
import { CURSOR_REGION, type Regions, RegionsContext } from '../hooks/use-region.ts';
import type { Picture, Target } from '../src/ui/view.ts';

function placeOf(element: DOMElement, id: string): Target {
  const { width: columns = 0, height: rows = 0 } = element.yogaNode?.getComputedLayout() ?? {};
  const target = { id, column: 0, row: 0, columns, rows };
  for (let node: DOMElement | undefined = element; node; node = node.parentNode) {
    target.column += node.yogaNode?.getComputedLeft() ?? 0;
    target.row += node.yogaNode?.getComputedTop() ?? 0;
  }
  return target;
}

/** Ink, drawing into memory instead of a terminal. */
export class Canvas {
  readonly #regions: Regions = new Map();
  readonly #output: Writable & { columns: number };
  #ink?: Instance;
  #frame = '';
  #last?: { props: unknown; picture: Picture };

  constructor() {
    const keep = (frame: string, _encoding: string, done: () => void): void => {
      this.#frame = frame;
      done();
    };
    this.#output = Object.assign(new Writable({ decodeStrings: false, write: keep }), { columns: 0 });
  }

  /** The props must be plain data. Much that asks for a frame changes nothing in it, and a key would wait behind that. */
  draw(content: ReactElement, columns: number): Picture {
    const { props } = content;
    if (!this.#last || !isDeepStrictEqual(this.#last.props, props)) {
      this.#last = { props, picture: this.#render(content, columns) };
    }
    return this.#last.picture;
  }

  #render(content: ReactElement, columns: number): Picture {
    const tree = <RegionsContext value={this.#regions}>{content}</RegionsContext>;
    this.#output.columns = columns;
    const stdout = this.#output as NodeJS.WriteStream;
    if (this.#ink) this.#ink.rerender(tree);
    // In debug mode Ink writes each frame whole and at once, and never clears or moves the cursor.
    else this.#ink = render(tree, { stdout, debug: true, patchConsole: false, exitOnCtrlC: false });

    const places = [...this.#regions].map(([element, id]) => placeOf(element, id));
    return {
      lines: this.#frame.split('\n'),
      cursor: places.find(({ id }) => id === CURSOR_REGION),
      targets: places.filter(({ id }) => id !== CURSOR_REGION),
    };
  }
}
