// The little of Node that the driver uses. Node's whole types would change the extension's globals.

declare module "node:process" {
  const process: { argv: string[]; env: Record<string, string>; stdin: unknown };
  export default process;
}

declare module "node:readline" {
  export function createInterface(options: { input: unknown }): AsyncIterable<string>;
}
