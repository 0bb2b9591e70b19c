// Most pages are never extracted from, so the code for it is loaded on first use.

/** @type {import("../main.js").Operations} */
export const extractOperations = {
  async extract({ request, params }, deadline) {
    const { extractRequests } = await import("./requests.js");
    return extractRequests[request](params, deadline);
  },
};
