// Shares the calls between two workers, so that a heavy question holds nothing up.
// Nobody can tell a heavy question by its looks. Unless the second worker is there and free, it starts in the first,
// and one that outruns a short allowance starts again in the second. Only ending a worker can stop it.
import { shared } from "../shell/base/shared.js";

// In seconds. With no game open there is no action to hold up, and a second worker is worth avoiding.
const ALLOWANCE = { playing: 0.5, asking: 2 };
// In milliseconds. A new worker takes seconds to start, so a call that nobody waits for has a while to end by itself.
const GRACE = 2000;
const IDLE = 180_000;

/** Null, or while the first worker is loading `{}`, with the bytes `done` of a `total` if it is downloading. */
export const progress = shared({});

class Python {
  ready = false;
  job = null;
  jobs = [];

  constructor(site, onProgress, onReply) {
    Object.assign(this, { site, onProgress, onReply });
  }

  start() {
    this.worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    this.worker.onmessage = ({ data }) => ("progress" in data ? this.onProgress(data.progress) : this.heard(data));
    this.worker.onerror = () => this.heard({ trouble: "not_downloaded" });
    this.worker.postMessage(this.site);
  }

  stop() {
    if (this.worker) this.worker.onmessage = null;
    this.worker?.terminate();
    Object.assign(this, { worker: null, ready: false, job: null });
  }

  heard(outcome) {
    const { job, ready } = this;
    const failed = outcome.crashed || outcome.trouble;
    Object.assign(this, { job: null, ready: true });
    if (!ready) this.onProgress(null);
    if (outcome.crashed || (failed && !ready)) this.stop();
    if (job) this.onReply(job, outcome);
    else if (failed) this.fail(outcome.trouble ?? "not_started");
    this.next();
  }

  fail(trouble) {
    for (const job of this.jobs.splice(0)) job.settle({ trouble });
  }

  take(job) {
    this.jobs.push(job);
    this.next();
  }

  next() {
    this.jobs = this.jobs.filter(({ signal }) => !signal?.aborted);
    if (!this.worker && this.jobs.length) this.start();
    if (!this.ready || this.job || !this.jobs.length) return;
    // An action goes ahead of the questions that are waiting.
    const urgent = this.jobs.findIndex(({ mayBeLong }) => !mayBeLong);
    [this.job] = this.jobs.splice(Math.max(urgent, 0), 1);
    this.worker.postMessage({ ...this.job.call, allowance: this.job.allowance });
  }

  drop(job) {
    if (this.job !== job) return;
    this.stop();
    this.next();
  }

  get free() {
    return this.ready && !this.job;
  }
}

/** Starts Python. Gives a function from a call to its `{reply, changed}`, its `{trouble}` or `{crashed}`. */
export function startWorkers(site) {
  let retirement;
  const first = new Python(site, progress.set, (job, outcome) => {
    if (outcome.reply || outcome.trouble || outcome.crashed) job.settle(outcome);
    else handOver(job);
  });
  const second = new Python(
    site,
    () => {},
    (job, outcome) => job.settle(outcome),
  );

  function handOver(job) {
    job.allowance = Infinity;
    second.take(job);
  }

  function retireLater() {
    clearTimeout(retirement);
    retirement = setTimeout(() => (second.job || second.jobs.length ? retireLater() : second.stop()), IDLE);
  }

  first.start();
  return (call, { signal, mayBeLong, playing }) =>
    new Promise((settle, reject) => {
      signal?.throwIfAborted();
      const allowance = mayBeLong ? ALLOWANCE[playing ? "playing" : "asking"] : Infinity;
      const job = { call, signal, mayBeLong, settle, allowance };
      signal?.addEventListener("abort", () => {
        reject(signal.reason);
        setTimeout(() => second.drop(job), signal.reason === "stopped" ? 0 : GRACE);
      });
      if (mayBeLong) retireLater();
      if (mayBeLong && second.free) handOver(job);
      else first.take(job);
    });
}
