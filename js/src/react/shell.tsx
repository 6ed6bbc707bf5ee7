"use client";

import { Component, createRef, Fragment, type ReactElement, type ReactNode } from "react";
import type { Records } from "../view/card.js";
import { Controls, taking } from "../view/controls.js";
import { fader } from "../view/fade.js";
import type { DisplayOptions } from "../view/options.js";
import type { PopupHost } from "../view/popup.js";
import { keepSelection } from "../view/selection.js";
import { type Links, makerFor } from "./element.js";

interface Settings extends Pick<DisplayOptions, "streaming" | "fade" | "labels" | "onCitation"> {
  className: string;
  links: Links;
}

interface Props {
  settings: Settings;
  records: Records;
  children: ReactNode;
}

/** An answer's root, with the controls that every view shares. A class, for its look at the DOM before a change. */
export class Shell extends Component<Props, { popup?: ReactElement }> {
  override state: { popup?: ReactElement } = {};
  readonly #root = createRef<HTMLDivElement>();
  #controls: Controls | undefined;
  #fade: ReturnType<typeof fader> | undefined;
  #popups = 0;

  readonly #host: PopupHost = {
    show: (markup, onShown) => {
      const popup = <Fragment key={this.#popups++}>{markup(makerFor(this.props.settings.links))}</Fragment>;
      this.setState({ popup }, () => {
        const element = this.#root.current?.querySelector<HTMLElement>(":scope > .cd-card");
        if (element) onShown(element);
      });
    },
    hide: () => this.setState({ popup: undefined }),
  };

  override componentDidMount(): void {
    const root = this.#root.current;
    if (!root) return;
    this.#controls = new Controls(root, this.#host, () => {
      const { labels, onCitation } = this.props.settings;
      return { records: this.props.records, labels, takeCitation: taking(onCitation) };
    });
    this.#fade = fader(root);
    this.#fade(this.#fades);
  }

  override getSnapshotBeforeUpdate(): (() => void) | null {
    return (this.#root.current && keepSelection(this.#root.current)) ?? null;
  }

  override componentDidUpdate(_props: Props, _state: unknown, restoreSelection: (() => void) | null): void {
    restoreSelection?.();
    this.#fade?.(this.#fades);
  }

  override componentWillUnmount(): void {
    this.#controls?.remove();
  }

  get #fades(): boolean {
    return Boolean(this.props.settings.fade && this.props.settings.streaming);
  }

  override render(): ReactNode {
    const { className, streaming } = this.props.settings;
    return (
      <div
        ref={this.#root}
        className={className}
        aria-busy={streaming || undefined}
        data-fade={this.#fades ? "" : undefined}
      >
        {this.props.children}
        {this.state.popup}
      </div>
    );
  }
}
