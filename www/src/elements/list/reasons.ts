// Puts into words why each result is in a list.

import type { Reason, Recommendation } from "../../types.js";
import type { RowContext } from "./rows.js";
import { ROW_STRINGS, reasonText } from "./strings.js";

export interface WordedReason {
  text: Node;
  /** Whether it tells the visitor more than the list's being there does. */
  isTelling: boolean;
}

/** The strings do not cover every kind, and a later release may have more. */
function isWorded(reason: Reason): reason is Reason & { kind: keyof typeof ROW_STRINGS } {
  const { kind, contribution, model } = reason;
  return (
    (contribution > 0 || kind === "pinned") &&
    kind in ROW_STRINGS &&
    // What is popular on one device is not popular on the site.
    !(kind === "popular" && model === "device")
  );
}

function reasonFor(result: Recommendation, { translate, item, explain }: RowContext): WordedReason {
  const text = explain?.(result);
  if (text) return { text, isTelling: true };
  const reason = result.reasons.find(isWorded);
  const kind = reason?.kind ?? "fallback";
  if (!reason || !("item" in reason)) return { text: translate(kind), isTelling: kind !== "fallback" };
  if (reason.item !== item) return { text: reasonText(translate, kind, reason.title), isTelling: true };
  return { text: reasonText(translate, kind), isTelling: kind !== "content" && kind !== "similar" };
}

/** One for each result. A line that every result has tells none of them apart. */
export function reasonsFor(results: Recommendation[], context: RowContext): WordedReason[] {
  const reasons = results.map((result) => reasonFor(result, context));
  const isRepeated = reasons.length > 1 && new Set(reasons.map(({ text }) => text.textContent)).size === 1;
  return isRepeated ? reasons.map(({ text }) => ({ text, isTelling: false })) : reasons;
}
