import { useComputed, useSignal } from "@preact/signals";
import icon from "../../icon.svg";
import { STARTERS } from "../gallery/starters.js";
import { caseOf } from "../gallery/trap.js";
import { extras, fetched, withExtras } from "../lazy.js";
import { FAMILIES, type Family } from "../scene.js";
import type { Link } from "../share/link.js";
import { visit } from "../state/address.js";
import { comparison } from "../state/analysis.js";
import type { Case } from "../state/case.js";
import { report } from "../state/notice.js";
import { current, future, past, preferred, redo, undo } from "../state/store.js";
import { language, switchLanguage, t } from "../text/language.js";
import type { Gallery } from "./gallery.js";
import { IconButton } from "./icon.js";

/** What each tab held when it was left. */
const left: Partial<Record<Family, Case>> = {};

/** Choosing the open tab again returns to its first example. */
function openTab(family: Family) {
  const open = comparison.value?.family;
  if (open) left[open] = current.value;
  visit((open !== family && left[family]) || caseOf({ ...STARTERS[family], columns: preferred }));
}

function GalleryButton() {
  const shown = useSignal<{ Gallery: typeof Gallery } | null>(null);
  const open = () => fetched(import("./gallery.js")).then((module) => (shown.value = module), report);
  return (
    <>
      <button class="plain" onClick={open}>
        {t().gallery}
      </button>
      {shown.value && <shown.value.Gallery onClose={() => (shown.value = null)} />}
    </>
  );
}

function ShareButton() {
  const link = useSignal<Link | null>(null);
  const open = () => withExtras(async ({ encodeLink }) => (link.value = await encodeLink(current.value)));
  return (
    <>
      <button class="primary" onClick={open}>
        {t().share}
      </button>
      {link.value && extras.value && (
        <extras.value.ShareDialog link={link.value} onClose={() => (link.value = null)} />
      )}
    </>
  );
}

export function Header() {
  const open = useComputed(() => comparison.value?.family).value;
  const canUndo = useComputed(() => past.value.length > 0).value;
  const canRedo = useComputed(() => future.value.length > 0).value;
  return (
    <header class="top">
      <h1>
        <img src={icon} alt="" />
        opscope
      </h1>
      <nav aria-label={t().operations}>
        {FAMILIES.map((family) => (
          <button aria-current={open === family} onClick={() => openTab(family)}>
            {t().families[family]}
          </button>
        ))}
      </nav>
      <div class="actions">
        <IconButton name="undo" label={t().undo} disabled={!canUndo} onClick={undo} />
        <IconButton name="redo" label={t().redo} disabled={!canRedo} onClick={redo} />
        <GalleryButton />
        <button
          class="plain"
          lang={language.value === "en" ? "zh-Hans" : "en"}
          onClick={() => fetched(switchLanguage()).catch(report)}
        >
          {language.value === "en" ? "中文" : "English"}
        </button>
        <ShareButton />
      </div>
    </header>
  );
}
