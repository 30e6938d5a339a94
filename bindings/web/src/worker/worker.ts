import * as engine from "../../generated/engine";
import { reply } from "./host";
import type { Call } from "./protocol";

function isFailure(thrown: unknown): thrown is engine.Failure {
  return typeof thrown === "object" && thrown !== null && "notices" in thrown;
}

self.onmessage = ({ data: { module, name, request } }: MessageEvent<Call>) => {
  try {
    engine.initSync({ module });
    reply({ kind: "result", result: engine[name](request as never) });
  } catch (thrown) {
    if (isFailure(thrown)) reply({ kind: "refusal", notices: thrown.notices });
    else reply({ kind: "crash", message: String(thrown) });
  }
};
