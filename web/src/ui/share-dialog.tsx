import { copy } from "../share/copy.js";
import { download } from "../share/download.js";
import type { Link } from "../share/link.js";
import { toMarkdown } from "../share/markdown.js";
import { toPng, toSvg } from "../share/picture.js";
import { scene } from "../state/analysis.js";
import { report } from "../state/notice.js";
import { current } from "../state/store.js";
import { t } from "../text/language.js";
import { Dialog } from "./dialog.js";

function Choices({ link: { fragment, omitted } }: { link: Link }) {
  const address = omitted === "everything" ? null : new URL(`#${fragment}`, location.href).href;
  const shown = scene.value?.comparison;
  return (
    <>
      {address && (
        <div class="line">
          <input type="text" class="grow" readOnly value={address} aria-label={t().link} />
          <button class="primary" onClick={() => copy(address)}>
            {t().copyLink}
          </button>
        </div>
      )}
      <p class={omitted === "nothing" ? "muted" : "warning"}>{t().linkHolds[omitted]}</p>
      {shown && (
        <div class="line">
          <button onClick={() => copy(toMarkdown(current.value.source, shown, address))}>
            {t().copyMarkdown}
          </button>
          <button onClick={() => download("opscope.svg", toSvg())}>{t().save("SVG")}</button>
          <button onClick={() => toPng().then((png) => download("opscope.png", png), report)}>
            {t().save("PNG")}
          </button>
        </div>
      )}
    </>
  );
}

export const ShareDialog = ({ link, onClose }: { link: Link; onClose(): void }) => (
  <Dialog title={t().share} onClose={onClose}>
    <Choices link={link} />
  </Dialog>
);
