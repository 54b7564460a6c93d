// A comparison as a reply to an issue. Whatever came from the user is fenced or escaped.
import { elementCount } from "../box.js";
import { formatNumber, formatShape } from "../format.js";
import type { Column, Comparison } from "../scene.js";
import { advice, fullName } from "../state/analysis.js";
import { t } from "../text/language.js";

const MOST_VALUES = 12;

const plain = (text: string) => text.replace(/\s+/g, " ").replace(/[\\`*_[\]<>|~&#!@$:]/g, "\\$&");

function fenced(code: string) {
  const longest = (code.match(/`+/g) ?? []).reduce((n, run) => Math.max(n, run.length), 2);
  const fence = "`".repeat(longest + 1);
  return `${fence}python\n${code}\n${fence}`;
}

function result({ picture, problem }: Column) {
  const output = picture?.outputs[0];
  if (!output) return problem ? `${problem.type} ${problem.message}`.trim() : "";
  const values = [...(output.values?.subarray(0, MOST_VALUES) ?? [])].map((value) => formatNumber(value));
  const whole = values.length === elementCount(output.shape);
  return `${formatShape(output.shape)} ${output.dtype}${whole ? `, ${values.join(" ")}` : ""}`;
}

export function toMarkdown(source: string, { columns }: Comparison, link: string | null) {
  const row = (cells: string[]) => `| ${cells.map(plain).join(" | ")} |`;
  const table = [
    row(t().markdownHeadings),
    "|---|---|---|---|",
    ...columns.map((column) =>
      row([fullName(column.framework), column.code, result(column), t().verdicts[column.verdict]]),
    ),
  ];
  const reasons = columns.flatMap((column, index) => {
    const { cause } = column;
    const match = advice.value.about?.columns === columns ? advice.value.columns[index]?.match : null;
    return [
      ...(cause ? [`**${plain(fullName(column.framework))}**: ${plain(cause)}`] : []),
      ...(match?.code
        ? [
            plain([t().fidelity[match.fidelity], ...match.notes].join(" ")),
            fenced(`${match.imports}\n${match.code}`.trim()),
          ]
        : []),
    ];
  });
  const ending = link ? [`[${t().openInOpscope}](${link})`] : [];
  return `${[fenced(source), table.join("\n"), ...reasons, ...ending].join("\n\n")}\n`;
}
