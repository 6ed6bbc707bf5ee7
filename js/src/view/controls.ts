/** What a reader can do with an answer. It listens at the root, and so serves every view and server HTML. */

import { DEFAULT_LABELS } from "../generated.js";
import { isSame } from "../tree/share.js";
import { card, panel, type Records, readChip, recordOf } from "./card.js";
import type { Citation, ControlLabels } from "./options.js";
import { closePopup, hasPinnedPopup, openPopup, type PopupHost, popupOf } from "./popup.js";
import { watchSelection } from "./selection.js";
import { copy, saveTable } from "./tools.js";

const CHIP = ".cd-cite";
const REVIEW = '.cd-review > [role="button"]';

/** As things stand when the reader acts. */
export interface ControlState {
  records?: Records;
  labels?: ControlLabels;
  /** Gives whether the application has dealt with it. */
  takeCitation?: (citation: Citation) => boolean;
}

/** `onCitation` as `takeCitation`. */
export function taking(onCitation: ((citation: Citation) => void) | undefined): ControlState["takeCitation"] {
  if (!onCitation) return undefined;
  return (citation) => {
    onCitation(citation);
    return true;
  };
}

const EVENTS = ["pointerdown", "pointerover", "focusin", "keydown", "click"];

export class Controls {
  readonly #root: HTMLElement;
  readonly #host: PopupHost;
  readonly #state: () => ControlState;
  #isTouch = false;

  constructor(root: HTMLElement, host: PopupHost, state: () => ControlState) {
    this.#root = root;
    this.#host = host;
    this.#state = state;
    // Captured, so that a router sees that a click is already dealt with.
    for (const type of EVENTS) root.addEventListener(type, this, true);
    root.toggleAttribute("data-controls", true);
    watchSelection(root.ownerDocument);
  }

  remove(): void {
    for (const type of EVENTS) this.#root.removeEventListener(type, this, true);
    this.#root.removeAttribute("data-controls");
    closePopup(this.#host);
  }

  handleEvent(event: Event): void {
    const isTouch = (event as PointerEvent).pointerType === "touch";
    if (event.type === "pointerdown") this.#isTouch = isTouch;
    else if (event.type === "keydown") this.#press(event as KeyboardEvent);
    else if (event.type === "click") this.#click(event as MouseEvent);
    else if (event.type === "pointerover" ? !isTouch : this.#find(event, ":focus-visible"))
      this.#preview(event);
  }

  /** An answer may hold another, which has controls of its own. */
  #find(event: Event, selector: string): HTMLElement | undefined {
    const found = (event.target as Element).closest<HTMLElement>(selector);
    return found?.closest(".cd-answer") === this.#root ? found : undefined;
  }

  #preview(event: Event): void {
    const chip = this.#find(event, CHIP);
    if (chip && !popupOf(chip) && !hasPinnedPopup()) this.#openCard(chip, false);
  }

  #press(event: KeyboardEvent): void {
    this.#isTouch = false;
    const button = this.#find(event, `${CHIP}[role="button"], ${REVIEW}`);
    if (!button || (event.key !== "Enter" && event.key !== " ")) return;
    event.preventDefault();
    if (!event.repeat) button.click();
  }

  #click(event: MouseEvent): void {
    const target = this.#find(event, `${CHIP}, ${REVIEW}, button[data-tool], .cd-card button[data-url]`);
    if (!target) return;
    if (target.matches(CHIP)) return void this.#activate(target, event);
    // Or a `summary` around it would fold.
    event.preventDefault();
    if (target.matches(REVIEW)) this.#togglePanel(target);
    else if (target.dataset.tool === "csv") this.#save(target);
    else void copy(target, this.#state().labels);
  }

  #activate(chip: HTMLElement, event: MouseEvent): void {
    const isLink = chip.hasAttribute("href");
    if (isLink && (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey)) return;
    const { records, takeCitation } = this.#state();
    const data = readChip(chip, this.#root, records);
    const isTaken = takeCitation?.(data.citation);
    // A finger cannot hover, so its tap opens the card, and the card has the link.
    if (!isTaken && isLink && !this.#isTouch) return;
    event.preventDefault();
    if (isTaken || popupOf(chip)?.isPinned) closePopup();
    else this.#openCard(chip, true);
  }

  #openCard(chip: HTMLElement, isPinned: boolean): void {
    const read = () => readChip(chip, this.#root, this.#state().records);
    const data = read();
    const isCurrent = () => isSame(read(), data);
    openPopup(this.#root, this.#host, { trigger: chip, markup: (h) => card(h, data), isPinned, isCurrent });
  }

  #togglePanel(trigger: HTMLElement): void {
    const address = () => trigger.parentElement?.querySelector<HTMLAnchorElement>("a.cd-url")?.href;
    const href = address();
    if (popupOf(trigger) || !href) return void closePopup();
    const { labels } = this.#state();
    openPopup(this.#root, this.#host, {
      trigger,
      markup: (h) => panel(h, new URL(href), labels),
      isPinned: true,
      takesFocus: true,
      isCurrent: () => address() === href,
    });
  }

  #save(button: HTMLElement): void {
    const { records } = this.#state();
    const listed = this.#root.querySelector(".cd-sources > .cd-title")?.textContent;
    const title = records?.labels?.sources ?? listed ?? DEFAULT_LABELS.sources;
    saveTable(button, title, (id) => recordOf(id, this.#root, records).source);
  }
}
