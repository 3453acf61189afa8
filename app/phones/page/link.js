// Staying in touch with the game through sleep, lost Wi-Fi and restarts.

/**
 * @typedef {{ tab: string, [field: string]: unknown }} Look
 * @typedef {object} Screen
 * @property {string} stamp
 * @property {number} revision
 * @property {boolean} has_tabs
 * @property {boolean} is_wanted
 * @property {string} head
 * @property {string} body
 * @property {string} foot
 * @typedef {{ outcome: "done" } | { outcome: "refused", reason: string } | { outcome: "sheet", html: string }} Reply
 */

/** The server answers within 8 seconds, even if only to say that there is no news. */
const PATIENCE_MS = 12_000;
const RETRY_MS = 700;
/** After this, the player will have given up on a tap and done it another way. */
const TAP_LASTS_MS = 30_000;
const OUT_OF_REACH = "Out of touch with the game. Trying again…";

/** @param {number} ms */
export function pause(ms) {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

/**
 * Gives null if no whole answer came, or if the server could not give one just now.
 * @param {string} path
 * @param {string | Blob} body
 * @returns {Promise<{ ok: boolean, status: number, text: string } | null>}
 */
export async function post(path, body, { controller = new AbortController(), patienceMs = PATIENCE_MS } = {}) {
  const timer = setTimeout(() => controller.abort(), patienceMs);
  try {
    const response = await fetch(path, { method: "POST", body, signal: controller.signal });
    const { ok, status } = response;
    return status === 429 || status >= 500 ? null : { ok, status, text: await response.text() };
  } catch {
    return null;
  } finally {
    clearTimeout(timer);
  }
}

export class Link {
  /** @type {Look} */
  #look;
  #seen = "";
  /** The request that is waiting for news. */
  #waiting = new AbortController();
  #isWaitDropped = false;
  /** @type {Promise<unknown>} */
  #lastTap = Promise.resolve();

  /** @param {Look} look */
  constructor(look) {
    this.#look = look;
    // A phone that has slept may hold a dead connection, and is told nothing of it.
    for (const type of ["visibilitychange", "pageshow", "online", "hashchange"]) {
      addEventListener(type, () => this.#askAgain());
    }
  }

  get look() {
    return this.#look;
  }

  set look(look) {
    [this.#look, this.#seen] = [look, ""];
    this.#askAgain();
  }

  #askAgain() {
    this.#isWaitDropped = true;
    this.#waiting.abort();
  }

  /**
   * Runs for as long as the page is open.
   * @param {(screen: Screen, look: Look) => void} show
   * @param {(trouble: string | null, isShutOut: boolean) => void} report
   */
  async follow(show, report) {
    for (let failures = 0; ; ) {
      await this.#join();
      [this.#waiting, this.#isWaitDropped] = [new AbortController(), false];
      // After a failure the whole screen is asked for, so that the answer comes at once.
      const [look, seen] = [this.#look, failures > 0 ? "" : this.#seen];
      const answer = await post("/screen", JSON.stringify({ look, seen }), { controller: this.#waiting });
      if (this.#isWaitDropped) continue;
      if (answer?.ok) {
        failures = 0;
        report(null, false);
        if (answer.status !== 200) continue;
        const screen = /** @type {Screen} */ (JSON.parse(answer.text));
        this.#seen = screen.stamp;
        show(screen, look);
        continue;
      }
      // What it was looking at may mean nothing to a newer version of the app.
      if (answer?.status === 400) this.#look = { tab: "now" };
      if (answer || failures > 0) report(answer?.text ?? OUT_OF_REACH, answer?.status === 401);
      await pause(failures++ > 0 ? RETRY_MS : 50);
    }
  }

  /** Swaps the token in the link for a cookie, and takes it out of the address bar. */
  async #join() {
    const token = location.hash.slice(1);
    if (token && (await post("/join", JSON.stringify({ token })))) history.replaceState(null, "", "/");
  }

  /**
   * Sends taps in order, each until it is answered. Its id keeps it from being done twice.
   * @param {unknown} deed
   * @param {number} revision
   * @returns {Promise<Reply>}
   */
  tap(deed, revision) {
    const [id, lastsUntil] = [Math.floor(Math.random() * Number.MAX_SAFE_INTEGER), Date.now() + TAP_LASTS_MS];
    /** @returns {Promise<Reply>} */
    const send = async () => {
      while (Date.now() < lastsUntil) {
        const answer = await post("/tap", JSON.stringify({ id, revision, deed }));
        if (answer) return answer.ok ? JSON.parse(answer.text) : { outcome: "refused", reason: answer.text };
        await pause(RETRY_MS);
      }
      return { outcome: "refused", reason: "The game did not answer a tap. See whether it was done." };
    };
    const reply = this.#lastTap.then(send);
    this.#lastTap = reply;
    return reply;
  }
}
