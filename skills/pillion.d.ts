// The types of a pack script's `pillion`, for editors and tsc. scripts.md describes them.
declare const pillion: ReturnType<typeof import("../extension/script/helpers.js").makeHelpers> & {
  collect(rungs: import("../extension/script/ladder.js").Rungs): void;
  tool(run: (args: any) => unknown): void;
};
