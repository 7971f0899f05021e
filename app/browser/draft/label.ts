// How a draft is named in the menu.

const MOST_CHARACTERS = 32;

/** Its file's name, a kernel's name or its first words, and when it was begun. */
export function labelOf(id: string, text: string, fileName: string | undefined): string {
  const name = fileName ?? /\.entry\s+([\w$]+)/.exec(text)?.[1] ?? firstWords(text);
  const begun = new Date(Number.parseInt(id));
  const when = begun.toLocaleString(undefined, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
  return `${shortened(name)} · ${when}`;
}

/** A compiler's banner starts with lines that hold only comment marks. */
function firstWords(text: string): string {
  const head = text.slice(0, 20_000);
  return /[^\s/*].*/.exec(head)?.[0] ?? head.trim();
}

/** The names of generated files often differ only at their ends. */
function shortened(name: string): string {
  const half = MOST_CHARACTERS / 2;
  return name.length > MOST_CHARACTERS ? `${name.slice(0, half)}…${name.slice(1 - half)}` : name;
}
