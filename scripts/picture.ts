// Draws an emulated terminal as a picture, cell by cell.
import { createRequire } from 'node:module';
import { Resvg } from '@resvg/resvg-js';
import type { IBufferCell, Terminal } from '@xterm/headless';

const require = createRequire(import.meta.url);
const FONTS = ['Mono', 'Mono-Bold', 'Mono-Oblique', ''].map((face) =>
  require.resolve(`dejavu-fonts-ttf/ttf/DejaVuSans${face}.ttf`),
);
const CELL = { width: 9, height: 17, baseline: 13, fontSize: 15 };
const MARGIN = 12;
/** Signs that the font lacks, and their nearest likeness. */
const LIKENESSES: Record<string, string> = { '⎿': '└', '⏵': '▸', '⏺': '●' };

export interface Theme {
  text: string;
  ground: string;
  /** Black, red, green, yellow, blue, magenta, cyan and white. */
  palette: string[];
}

export const THEMES: Record<'dark' | 'light', Theme> = {
  dark: {
    text: '#d8dae0',
    ground: '#17191f',
    palette: ['#30343e', '#ef7a7a', '#8fce8a', '#e6c173', '#7aaaf0', '#c998e8', '#68c8d6', '#d8dae0'],
  },
  light: {
    text: '#24272e',
    ground: '#fcfcfa',
    palette: ['#24272e', '#c23030', '#2c7a30', '#946400', '#2a5fc4', '#8a3fb8', '#08798a', '#8a8e98'],
  },
};

function indexed(index: number, theme: Theme): string {
  if (index < 16) return theme.palette[index % 8] ?? theme.text;
  const cube = (place: number): number => [0, 95, 135, 175, 215, 255][Math.floor((index - 16) / place) % 6] ?? 0;
  const grey = 8 + (index - 232) * 10;
  return index < 232 ? `rgb(${cube(36)},${cube(6)},${cube(1)})` : `rgb(${grey},${grey},${grey})`;
}

function coloursOf(cell: IBufferCell, theme: Theme): [text: string, ground: string] {
  const colour = (value: number, isRgb: boolean): string =>
    isRgb ? `#${value.toString(16).padStart(6, '0')}` : indexed(value, theme);
  const text = cell.isFgDefault() ? theme.text : colour(cell.getFgColor(), cell.isFgRGB());
  const ground = cell.isBgDefault() ? theme.ground : colour(cell.getBgColor(), cell.isBgRGB());
  return cell.isInverse() ? [ground, text] : [text, ground];
}

function drawCell(cell: IBufferCell, x: number, y: number, theme: Theme): string {
  const [text, ground] = coloursOf(cell, theme);
  const size = `width="${CELL.width * cell.getWidth()}" height="${CELL.height}"`;
  const backdrop = ground === theme.ground ? '' : `<rect x="${x}" y="${y}" ${size} fill="${ground}"/>`;
  const sign = cell.getChars().trim();
  if (!sign) return backdrop;
  const style = [
    cell.isBold() && 'font-weight="bold"',
    cell.isItalic() && 'font-style="italic"',
    cell.isDim() && 'opacity="0.55"',
    cell.isUnderline() && !cell.isStrikethrough() && 'text-decoration="underline"',
    cell.isStrikethrough() && 'text-decoration="line-through"',
  ];
  const escaped = LIKENESSES[sign] ?? sign.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
  return `${backdrop}<text x="${x}" y="${y + CELL.baseline}" fill="${text}" ${style.filter(Boolean).join(' ')}>${escaped}</text>`;
}

export function toSvg({ cols, rows, buffer }: Terminal, theme: Theme): string {
  const cells = Array.from({ length: cols * rows }, (_, index) => {
    const [row, column] = [Math.floor(index / cols), index % cols];
    const cell = buffer.active.getLine(buffer.active.baseY + row)?.getCell(column);
    return cell ? drawCell(cell, MARGIN + column * CELL.width, MARGIN + row * CELL.height, theme) : '';
  });
  const size = `width="${cols * CELL.width + 2 * MARGIN}" height="${rows * CELL.height + 2 * MARGIN}"`;
  return `<svg xmlns="http://www.w3.org/2000/svg" ${size} font-family="DejaVu Sans Mono" font-size="${CELL.fontSize}">
<rect ${size} fill="${theme.ground}"/>${cells.join('')}</svg>`;
}

function rasterise(svg: string): ReturnType<Resvg['render']> {
  return new Resvg(svg, { font: { loadSystemFonts: false, fontFiles: FONTS } }).render();
}

export function toPng(svg: string): Buffer {
  return rasterise(svg).asPng();
}

export function toGif(frames: readonly { svg: string; milliseconds: number }[]): Uint8Array {
  const { GIFEncoder, quantize, applyPalette } = require('gifenc');
  const gif = GIFEncoder();
  for (const { svg, milliseconds } of frames) {
    const { pixels, width, height } = rasterise(svg);
    const bytes = new Uint8Array(pixels);
    const palette = quantize(bytes, 64);
    gif.writeFrame(applyPalette(bytes, palette), width, height, { palette, delay: milliseconds });
  }
  gif.finish();
  return gif.bytes();
}
