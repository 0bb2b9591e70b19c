import { Failure } from "../page/failure.js";

/**
 * Asks the service on the user's behalf.
 * @param {string} method
 * @param {unknown} [params]
 * @returns {Promise<any>}
 */
export async function ask(method, params) {
  const { result, error } = await chrome.runtime.sendMessage({ method, params });
  if (error) throw Failure.from(error);
  return result;
}
