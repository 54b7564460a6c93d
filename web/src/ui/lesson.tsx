// What one operation teaches whatever the framework: how an einsum works, how to batch ragged samples.
import type { ComponentChildren } from "preact";
import type { Plan } from "opscope/inspect";
import { elementCount } from "../box.js";
import { formatCount, formatShape } from "../format.js";
import { type Canvas, Svg } from "../pictures/block.js";
import { samples } from "../pictures/collate.js";
import { labelChip, network, roleOf } from "../pictures/einsum.js";
import type { CollateLesson, EinsumLesson, Pane } from "../scene.js";
import { comparison } from "../state/analysis.js";
import { t } from "../text/language.js";
import { Drawing } from "./drawing.js";

const Card = ({ title, children }: { title: string; children: ComponentChildren }) => (
  <section class="card">
    <h2>{title}</h2>
    {children}
  </section>
);

function Panes({ label, panes }: { label: string; panes: Pane[] }) {
  const canvas = (width: number): Canvas => ({ width, lit: {}, peers: [], refused: false });
  return (
    <div inert>
      <Drawing label={label} draw={(width) => samples(panes, canvas(width))} />
    </div>
  );
}

function loops({ operands, output, names, sizes, labels }: EinsumLesson) {
  const name = (label: number) => names[label].replace("…", "e");
  const subscript = (axes: number[]) => `[${axes.map(name).join(", ") || "()"}]`;
  const order = [...new Set([...output, ...operands.flat()])];
  const product = operands.map((axes, i) => labels[i] + subscript(axes)).join(" * ");
  const lines = order.map((label) => `for ${name(label)} in range(${sizes[label]}):`);
  return [...lines, `${labels.at(-1)}${subscript(output)} += ${product}`]
    .map((line, depth) => " ".repeat(depth) + line)
    .join("\n");
}

/** Two operands are one batched matrix product, once their labels are grouped by role. */
function matmulForm(lesson: EinsumLesson) {
  const { operands, output, names, sizes, labels } = lesson;
  const [left, right] = operands.map((axes) => [...new Set(axes)]);
  const shared = left.filter((label) => right.includes(label));
  const kept = (axes: number[]) => axes.filter((label) => output.includes(label));
  const [batch, inner] = [kept(shared), shared.filter((label) => !output.includes(label))];
  const [rows, columns] = [left, right].map((axes) => kept(axes).filter((label) => !shared.includes(label)));
  const line = (title: string, groups: number[][]) => {
    const spelled = groups.map((group) => group.map((label) => names[label]).join("·") || "1");
    const shape = groups.map((group) => elementCount(group.map((label) => sizes[label])));
    return `${title} (${spelled.join(", ")})  ${formatShape(shape)}`;
  };
  const width = Math.max(...labels.map((label) => label.length));
  const [a, b, out] = labels.map((label) => label.padEnd(width));
  return [
    line(`  ${a}`, [batch, rows, inner]),
    line(`@ ${b}`, [batch, inner, columns]),
    line(`= ${out}`, [batch, rows, columns]),
  ].join("\n");
}

/** The result's gradient takes the operand's place. Any further operand is all ones. */
function gradientCall(equation: string, labels: string[], operand: number) {
  const operands = labels.slice(0, -1).with(operand, `${labels.at(-1)}.grad`);
  return `einsum("${equation}", ${equation
    .split(",")
    .map((_, i) => operands[i] ?? "ones")
    .join(", ")})`;
}

const Order = ({ title, plan }: { title: string; plan: Plan }) => (
  <>
    <p class="muted">
      {title} {formatCount(plan.flops)} FLOP
      {plan.largestIntermediate > 0 && t().largestIntermediate(formatCount(plan.largestIntermediate))}
    </p>
    <pre>
      {plan.steps
        .map(({ equation, flops }, i) => `${i + 1}. ${equation}  ${formatCount(flops)} FLOP`)
        .join("\n")}
    </pre>
  </>
);

function Einsum(lesson: EinsumLesson) {
  const { plans, gradients, labels, operands } = lesson;
  const roles = (["batch", "free", "summed"] as const).map((role) => ({
    role,
    members: lesson.names.map((_, label) => label).filter((label) => roleOf(lesson, label) === role),
  }));
  return (
    <>
      <Card title={t().contraction}>
        <Drawing label={t().contraction} draw={(width) => network(lesson, labels, width)} />
        {roles.map(
          ({ role, members }) =>
            members.length > 0 && (
              <p class="line tight muted">
                {members.map((label) => (
                  <Svg block={labelChip(lesson, label)} label={lesson.names[label]} />
                ))}
                {t().roles[role]}
              </p>
            ),
        )}
      </Card>
      <Card title={t().asLoops}>
        <pre>{loops(lesson)}</pre>
        {operands.length === 2 && <h2>{t().asMatmul}</h2>}
        {operands.length === 2 && <pre>{matmulForm(lesson)}</pre>}
        <h2>{t().order}</h2>
        {plans.default.flops > plans.best.flops && <Order title={t().defaultOrder} plan={plans.default} />}
        <Order title={t().bestOrder} plan={plans.best} />
      </Card>
      <Card title={t().gradients(labels.at(-1) ?? "")}>
        {gradients.map(({ equation, pane }, i) => (
          <>
            <pre>{gradientCall(equation, labels, i)}</pre>
            <Panes label={pane.label} panes={[pane]} />
          </>
        ))}
      </Card>
    </>
  );
}

function Collate({ samples: originals, padded, masks, batchShape, wasted }: CollateLesson) {
  const single = originals.map((pane) => ({ ...pane, shape: [1, ...pane.shape] }));
  return (
    <>
      <Card title={t().remedies.single[0]}>
        <p class="muted">{t().remedies.single[1]}</p>
        <pre>DataLoader(data, batch_size=1)</pre>
        <Panes label={t().remedies.single[0]} panes={single} />
      </Card>
      <Card title={t().remedies.pad[0]}>
        <p class="muted">{t().remedies.pad[1]}</p>
        <p class="wasted">
          <progress value={wasted} aria-hidden="true" />{" "}
          {t().wasted(formatShape(batchShape), Math.round(wasted * 100))}
        </p>
        <Panes label={t().remedies.pad[0]} panes={padded} />
        <Panes label={t().mask} panes={masks} />
      </Card>
      <Card title={t().remedies.list[0]}>
        <p class="muted">{t().remedies.list[1]}</p>
        <pre>{`DataLoader(data, batch_size=${originals.length}, collate_fn=list)`}</pre>
        <Panes label={t().remedies.list[0]} panes={originals} />
      </Card>
    </>
  );
}

export function Lesson() {
  const lesson = comparison.value?.lesson;
  if (!lesson) return null;
  return (
    <div class="lesson">{lesson.kind === "einsum" ? <Einsum {...lesson} /> : <Collate {...lesson} />}</div>
  );
}
