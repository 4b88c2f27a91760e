// Numbers as people read them.

const formatter = (options: Intl.NumberFormatOptions) => new Intl.NumberFormat("en", options).format;

export const whole = formatter({ maximumFractionDigits: 0 });
export const compact = formatter({ notation: "compact", maximumSignificantDigits: 3 });
export const brief = formatter({ maximumSignificantDigits: 3 });
export const precise = formatter({ maximumSignificantDigits: 4 });
export const percent = formatter({ style: "percent", maximumFractionDigits: 1 });

export const counted = (count: number, noun: string) => `${whole(count)} ${noun}${count === 1 ? "" : "s"}`;

export function bytes(size: number): string {
  const power = Math.min(3, Math.floor(Math.log10(Math.max(1, size * 1.0005)) / 3));
  return `${brief(size / 1000 ** power)} ${["B", "kB", "MB", "GB"][power]}`;
}

export const clipped = (text: string, length: number) =>
  [...text].length > length
    ? `${[...text]
        .slice(0, length - 1)
        .join("")
        .trimEnd()}…`
    : text;
