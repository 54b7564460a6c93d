// Writes the two pages of docs/ that come from the engine's tables: `npm run docs`. A test keeps them current.
import { writeFileSync } from "node:fs";
import { load } from "opscope";
import { inspect } from "opscope/inspect";
import { readRules } from "./rules.js";

const inspector = inspect(await load());
const frameworks = inspector.frameworks();
const families = ["pooling", "scatter", "gather", "shape", "einsum", "collate", "support"];
const generated = "<!-- Written by `npm run docs`. -->";

/** @param {string[]} cells */
const row = (cells) => `| ${cells.join(" | ")} |`;
/** @type {(head: string[], rows: string[][]) => string} */
const table = (head, rows) => [head, head.map(() => "---"), ...rows].map(row).join("\n");

/** @type {(framework: string, family: string) => string[]} */
function namesOf(framework, family) {
  const signatures = inspector.signatures(framework).filter((signature) => signature.family === family);
  return [
    ...new Set(signatures.map(({ name, documentedOnly }) => `\`${name}\`${documentedOnly ? "†" : ""}`)),
  ];
}

function coverage() {
  const counts = frameworks.map(({ id, title, version }) => [
    `${title} ${version}`,
    `\`${id}\``,
    ...families.map((family) => String(namesOf(id, family).length)),
  ]);
  const sections = frameworks.map(({ id, title, version }) => {
    const rows = families
      .map((family) => [family, namesOf(id, family).join(" ")])
      .filter(([, names]) => names);
    return `## ${title} ${version}\n\n${table(["Family", "Names"], rows)}`;
  });
  return `# Coverage

${generated}

The names that opscope models, below each framework's import root. \`Tensor.\` marks a method, property or operator
of the framework's array type. Any other name is \`unmodelled\` if the framework has it, and \`absent\` if not.

† is documented only: it follows the framework's docs and source, and was not run. That is all of MindSpore 1.10, for which no
wheel could be had, and MindSpore's einsum, which needs a GPU or Ascend. [The oracle](oracle.md) checks the rest.

${table(["Framework", "Id", ...families], counts)}

${sections.join("\n\n")}
`;
}

function differences() {
  const quirks = readRules().filter(({ quirk }) => quirk);
  const sections = [...frameworks, { id: "cast", title: "Casts, in any framework" }]
    .filter(({ id }) => !id.includes("@"))
    .map(({ id, title }) => {
      const own = quirks.filter((quirk) => quirk.id.startsWith(`${id}/`));
      const words = (/** @type {string} */ text) =>
        text.replace(/[|*_<[\\]/g, "\\$&").replace(/\{(\w+)\}/g, "‹$1›");
      return `## ${title}\n\n${table(
        ["Quirk", "What happens"],
        own.map((quirk) => [`\`${quirk.id}\``, words(quirk.en)]),
      )}`;
    });
  return `# Differences

${generated}

Where a framework surprises someone who comes from another: odd defaults, and bugs that opscope models because a port
will meet them. A call that meets one reports its id, and the playground shows these words. ‹…› stands for a value of
that call.

${sections.join("\n\n")}
`;
}

export const pages = { "docs/coverage.md": coverage(), "docs/differences.md": differences() };

if (import.meta.filename === process.argv[1]) {
  for (const [path, text] of Object.entries(pages)) writeFileSync(path, text);
}
