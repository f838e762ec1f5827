// Node cannot lock a file. So each build that wants a folder leaves a ticket in it, and goes ahead
// if it then finds no other. A ticket is void once its process is gone or has stopped renewing it.
import fs from "node:fs";
import path from "node:path";
import { sleep } from "./threads.js";

const PREFIX = "lock-", VOID_AFTER_MS = 60000, RENEW_EVERY_MS = 1000, LONGEST_WAIT_MS = 100;

let ownTicket = "", renewed = 0;

/** @param {number} pid */
function isRunning(pid) {
    try {
        return process.kill(pid, 0);
    } catch (error) {
        return /** @type {NodeJS.ErrnoException} */ (error).code === "EPERM";
    }
}

/** Removes it if it is not. @param {string} ticket */
function isValid(ticket) {
    const age = Date.now() - (fs.statSync(ticket, { throwIfNoEntry: false })?.mtimeMs ?? Date.now());
    if (age < VOID_AFTER_MS && isRunning(Number(path.basename(ticket).slice(PREFIX.length)))) return true;
    fs.rmSync(ticket, { force: true });
    return false;
}

/** @param {string} folder */
export function lockFolder(folder) {
    const ticket = path.join(folder, PREFIX + process.pid);
    for (;;) {
        fs.writeFileSync(ticket, "");
        const tickets = fs.readdirSync(folder).filter((name) => name.startsWith(PREFIX)).map((name) => path.join(folder, name));
        if (!tickets.some((other) => other !== ticket && isValid(other))) break;
        fs.rmSync(ticket, { force: true });
        sleep(Math.random() * LONGEST_WAIT_MS);
    }
    ownTicket = ticket;
}

export function renewLock() {
    if (!ownTicket || Date.now() - renewed < RENEW_EVERY_MS) return;
    renewed = Date.now();
    fs.utimesSync(ownTicket, renewed / 1e3, renewed / 1e3);
}

export function unlockFolder() {
    if (ownTicket) fs.rmSync(ownTicket, { force: true });
    ownTicket = "";
}
