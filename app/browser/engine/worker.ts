// The worker's side: one outcome for each job, in order.

import { instantiate, type Reply, type Session, type Wasm } from "./wasm";

export interface Job {
  wasm: Wasm;
  request: Uint8Array;
  /** The editor's text, if the worker does not hold it yet. */
  text?: string;
}

/** `absent`: the worker cannot run the wasm at all. */
export type Outcome = { reply: Reply } | { crash: string } | "absent";

async function start(wasm: Wasm): Promise<Session> {
  return (await instantiate(wasm)).Engine.start();
}

export function serve(): void {
  let started: Promise<Session | undefined> | undefined;
  const outcomeOf = async ({ wasm, request, text }: Job): Promise<Outcome> => {
    const session = await (started ??= start(wasm).catch(() => undefined));
    if (!session) return "absent";
    try {
      if (text !== undefined) session.open(text);
      return { reply: session.answer(request) };
    } catch (error) {
      return { crash: String(error) };
    }
  };
  addEventListener("message", (event: MessageEvent<Job>) => {
    void outcomeOf(event.data).then((outcome) => {
      postMessage(outcome);
    });
  });
}
