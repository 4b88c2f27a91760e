// The visitor whom the owner plays, and the models that answer.

import { built } from "../project/build.js";
import { type Model, opened, trainedRuns, Watched } from "../state.js";

export interface Step {
  item: string;
  title: string;
  type: string;
}

/** Oldest first. */
export const history = new Watched<Step[]>([]);
/** The models there are to play with. */
export const models = new Watched<Model[]>([]);

/** An item that is there already becomes the newest. */
export function visit({ id, title }: { id: string; title: string }): void {
  const earlier = history.value.find((step) => step.item === id);
  history.value = [
    ...history.value.filter((step) => step !== earlier),
    earlier ?? { item: id, title, type: "view" },
  ];
}

export function findModels(): void {
  const found = [opened.value, built.value?.model, ...trainedRuns().map((run) => run.model)].flatMap(
    (model) => model ?? [],
  );
  const isSame =
    found.length === models.value.length && found.every((model, index) => model === models.value[index]);
  if (!isSame) models.value = found;
}

export const queryHistory = () => history.value.map(({ item, type }) => ({ item, type }));
