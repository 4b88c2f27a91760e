// What the site tells its script. Every page fetches all of it, so the request says nothing of the history.

import type { AlgorithmName } from "hushrec";

export interface Algorithm {
  name: AlgorithmName;
  about: string;
  model: string;
}

export interface Card {
  id: string;
  title: string;
  art: { palette: string; shapes: [tone: string, path: string][] };
}

export interface Magazine {
  algorithms: Algorithm[];
  cards: Map<string, Card>;
}

export async function fetchJson<T>(path: string, signal?: AbortSignal): Promise<T> {
  const response = await fetch(path, { signal });
  if (!response.ok) throw new Error(`${path} answered ${response.status}`);
  return response.json();
}

export async function loadMagazine(): Promise<Magazine> {
  const { algorithms, cards } = await fetchJson<{ algorithms: Algorithm[]; cards: Card[] }>("/magazine.json");
  return { algorithms, cards: new Map(cards.map((card) => [card.id, card])) };
}

/** The title of a guide, or the name of an interest such as `tags=wood`. */
export const titleOf = (magazine: Magazine, id: string): string =>
  magazine.cards.get(id)?.title ?? id.replace(/^tags=/, "");
