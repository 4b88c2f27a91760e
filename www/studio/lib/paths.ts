// The paths of the owner's files.

export type Files = Map<string, Blob>;

export const segments = (path: string) =>
  path.split(/[/\\]/).filter((segment) => segment !== "" && segment !== ".");

/** The one spelling under which a file is kept. */
export const plain = (path: string) => segments(path).join("/");

/** The file at a path, or the files below it, each by the rest of its path. */
export function filesAt(files: Files, path: string): Files {
  const start = plain(path) && `${plain(path)}/`;
  const within = [...files].filter(([own]) => `${own}/`.startsWith(start));
  return new Map(within.map(([own, file]) => [own.slice(start.length), file]));
}
