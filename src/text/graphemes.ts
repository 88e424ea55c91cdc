/** Made when first needed, since that takes 15 ms. */
let segmenter: Intl.Segmenter | undefined;

/** The characters of a text, as a reader sees characters. */
export function graphemesOf(text: string): Intl.Segments {
  segmenter ??= new Intl.Segmenter();
  return segmenter.segment(text);
}
