import { STRING_OR_COMMENT } from "../syntax/tree.js";
import type { Session, Statement, Step } from "../types.js";

export const isBlock = (kind: Statement["kind"]): boolean => kind === "definition" || kind === "compound";

/** The comments inside functions, classes and loops. Each goes with the first call that its line made. */
export class InnerComments {
  /** By the offset of their line. */
  readonly #left = new Map<number, { text: string; standsAlone: boolean }>();

  constructor(
    private readonly source: string,
    { statements }: Session,
  ) {
    for (const { span, kind } of statements) {
      // The comment after a block is its last line's.
      const end = isBlock(kind) ? `${source}\n`.indexOf("\n", span.to) : span.to;
      const text = source.slice(span.from, end);
      for (const { 0: token, index } of text.matchAll(new RegExp(STRING_OR_COMMENT, "g"))) {
        const line = this.#lineOf(span.from + index);
        const code = source.slice(line, span.from + index).trim();
        // Beside a print, a comment usually holds output, which is the source framework's.
        if (token.startsWith("#") && !code.startsWith("print"))
          this.#left.set(line, { text: token.trimEnd(), standsAlone: code === "" });
      }
    }
  }

  /** Those beside the step's statement or its layer's constructor, and on the lines just above. */
  take({ initSite, statementSpan }: Step): string[] {
    return [initSite?.span, statementSpan].flatMap((span) =>
      span ? this.#takeAt(this.#lineOf(span.from)) : [],
    );
  }

  #takeAt(first: number): string[] {
    const found: string[] = [];
    for (
      let line = first;
      line === first || this.#left.get(line)?.standsAlone;
      line = this.#lineOf(line - 1)
    ) {
      const comment = this.#left.get(line);
      if (comment) found.push(comment.text);
      this.#left.delete(line);
      if (line === 0) break;
    }
    return found.reverse();
  }

  #lineOf(offset: number): number {
    return offset <= 0 ? 0 : this.source.lastIndexOf("\n", offset - 1) + 1;
  }
}
