/**
 * Gives a function for the seconds of CPU that one busy thread has used since this call. JavaScript
 * has no such clock. Node tells what the whole process has used, of which each thread is charged an
 * equal share, and never more than the time that has passed. In a page only the latter is known.
 * @returns {(busyThreads?: number) => number}
 */
export function threadClock() {
    function read() {
        const wall = performance.now() / 1e3, usage = globalThis.process?.cpuUsage?.();
        return { wall, cpu: usage ? (usage.user + usage.system) / 1e6 : wall };
    }

    let before = read(), seconds = 0;
    return (busyThreads = 1) => {
        const now = read();
        seconds += Math.min(now.wall - before.wall, (now.cpu - before.cpu) / busyThreads);
        before = now;
        return seconds;
    };
}

/** How often a worker's time is checked. */
export const LOOK_EVERY_MS = 50;
