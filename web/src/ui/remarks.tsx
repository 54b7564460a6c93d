// What stands under the editor: the snippet's steps, and what was guessed or printed.
import { signal } from "@preact/signals";
import type { Trap } from "../gallery/trap.js";
import type { Scene } from "../scene.js";
import { frameworkOf, scene } from "../state/analysis.js";
import { steady } from "../state/steady.js";
import { change, current } from "../state/store.js";
import { language, t } from "../text/language.js";

/** The gallery entry last opened. Its lesson shows for as long as its code is unchanged. */
export const opened = signal<Trap | null>(null);

export function Steps() {
  const { steps = [], step } = scene.value ?? {};
  if (steps.length < 2) return null;
  return (
    <div class="steps" role="group" aria-label={t().steps}>
      <span class="muted">{t().steps}</span>
      {steps.map(({ name, differs }, index) => (
        <button aria-pressed={index === step} onClick={() => change({ step: index })}>
          <small>{index + 1}</small> {name}
          {differs && (
            <b class="warning" role="img" aria-label={t().marks.differs}>
              ≠
            </b>
          )}
        </button>
      ))}
    </div>
  );
}

function Guess({ id, value, alternatives, message }: Scene["guesses"][number]) {
  const choose = (answer: string) => change({ guesses: { ...current.value.guesses, [id]: answer } });
  const nameOf = (answer: string) => {
    const { title, version } = frameworkOf(answer);
    return id === "version" ? `${title} ${version}` : title.replaceAll(", ", "×");
  };
  const answers = [...new Set([value, ...alternatives])];
  return (
    <p>
      {message}
      {answers.length > 1 && (
        <select
          aria-label={t().changeGuess}
          value={value}
          onChange={(event) => choose(event.currentTarget.value)}
        >
          {answers.map((answer) => (
            <option value={answer}>{nameOf(answer)}</option>
          ))}
        </select>
      )}
    </p>
  );
}

const remarks = steady(() => {
  const { guesses = [], wrongClaims = [], stdout = "" } = scene.value ?? {};
  const lesson = opened.value?.source === current.value.source && opened.value[language.value];
  return { guesses, wrongClaims, stdout, lesson };
});

export function Remarks() {
  const { guesses, wrongClaims, stdout, lesson } = remarks.value;
  const imports = guesses.filter(({ kind, alternatives }) => kind === "import" && alternatives.length < 2);
  return (
    <div class="remarks">
      {lesson && (
        <p class="moral">
          <strong>{lesson[0]}</strong> {lesson[1]}
        </p>
      )}
      {imports.length > 0 && (
        <p>
          {t().assumed} <span class="mono">{imports.map(({ code }) => code).join("; ")}</span>
        </p>
      )}
      {guesses.map((guess) => !imports.includes(guess) && <Guess {...guess} />)}
      {wrongClaims.map(({ expected, actual }) => (
        <details class="warning">
          <summary>{t().wrongClaim}</summary>
          <pre>{`${t().claimed}\n${expected}\n\n${t().printed}\n${actual}`}</pre>
        </details>
      ))}
      {stdout !== "" && (
        <details>
          <summary>{t().printed}</summary>
          <pre tabindex={0}>{stdout}</pre>
        </details>
      )}
    </div>
  );
}
