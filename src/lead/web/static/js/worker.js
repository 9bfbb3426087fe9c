// The service worker. It keeps no page but the one that says that Lead is out of reach, so nothing
// that it shows can be stale or private. web/installing.py puts that page before this script.

/** TypeScript cannot know a page's and a worker's globals at once. @type {any} */
const worker = globalThis;
/** @type {{page: string, files: string[]}} */
const { page, files } = worker.offline;
// What a proxy or a tunnel answers when Lead is not behind it.
const NOBODY_HOME = [502, 504, 530];
// Another Lead may live under another path of this site.
const CACHE = `lead ${worker.registration.scope}`;

async function keepFiles() {
  await caches.delete(CACHE);
  await (await caches.open(CACHE)).addAll(files);
  await worker.skipWaiting();
}

/** @param {{request: Request, preloadResponse?: Promise<Response | undefined>}} event */
async function pageOrOffline({ request, preloadResponse }) {
  try {
    const answer = (await preloadResponse) ?? (await fetch(request));
    if (!NOBODY_HOME.includes(answer.status)) return answer;
  } catch {
    // There is no network, or no server.
  }
  return new Response(page, { headers: { "content-type": "text/html; charset=utf-8" } });
}

/** @param {Request} request */
const keptOrFetched = async (request) =>
  (await caches.match(request, { ignoreVary: true })) ?? fetch(request);

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(keepFiles());
worker.onactivate = () => worker.registration.navigationPreload?.enable();
worker.onfetch = (/** @type {any} */ event) => {
  const { mode, method, url } = event.request;
  if (mode === "navigate" && method === "GET") event.respondWith(pageOrOffline(event));
  else if (files.includes(new URL(url).pathname)) event.respondWith(keptOrFetched(event.request));
};
worker.onnotificationclick = (/** @type {any} */ event) => {
  event.notification.close();
  event.waitUntil(showTab(event.notification.data));
};

/** @param {string} address */
async function showTab(address) {
  /** @type {{url: string, focus: () => Promise<unknown>}[]} */
  const tabs = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  await (tabs.find(({ url }) => url === address)?.focus() ?? worker.clients.openWindow(address));
}
