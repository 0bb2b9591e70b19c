// The binary fills in a digest of the extension as it writes it out. A checkout and a store's copy have none.
export const BUILD = "";
