/**
 * - `input`: an argument is not what the call takes.
 * - `model`: the model cannot be fetched or read.
 * - `runtime`: hushrec's own files cannot be fetched or run.
 * - `storage`: the browser refused to read or write.
 * - `erased`: the history was erased while a model was being trained on it.
 */
export type ErrorCode = "input" | "model" | "runtime" | "storage" | "erased";

const CODES: readonly unknown[] = ["input", "model", "runtime", "storage", "erased"] satisfies ErrorCode[];

export class HushrecError extends Error {
  override readonly name = "HushrecError";

  constructor(
    readonly code: ErrorCode,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
  }
}

/** `error` as a `HushrecError`. One that has no code of ours gets `code`, and `context` before its message. */
export function typed(error: unknown, code: ErrorCode, context: string): HushrecError {
  if (error instanceof HushrecError) return error;
  if (error instanceof Error && "code" in error && CODES.includes(error.code)) {
    return new HushrecError(error.code as ErrorCode, error.message);
  }
  return new HushrecError(code, `${context}: ${error}`, { cause: error });
}

export function expected(field: string, what: string): HushrecError {
  return new HushrecError("input", `\`${field}\` must be ${what}`);
}
