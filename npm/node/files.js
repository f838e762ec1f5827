// compiler/system/files.h on Node's file system.
import fs from "node:fs";
import { answerStatus, FILE_KIND, readingImports } from "../reading.js";

/** @param {fs.BigIntStats} status */
function fieldsOf(status) {
    const { regular, folder, link, other } = FILE_KIND;
    const kind = status.isFile() ? regular : status.isDirectory() ? folder : status.isSymbolicLink() ? link : other;
    return [kind, status.dev, status.ino, status.size, status.mtimeNs, status.ctimeNs];
}

/** @template T @param {string} path @param {string | number} flags @param {(file: number) => T} use */
function withFile(path, flags, use) {
    const file = fs.openSync(path, flags);
    try {
        return use(file);
    } finally {
        fs.closeSync(file);
    }
}

/** @type {import("../reading.js").Reader} */
export const disk = {
    hasDrives: process.platform === "win32",
    status: (path) => fieldsOf(fs.statSync(path, { bigint: true })),
    read: (path, buffer) => withFile(path, fs.constants.O_RDONLY | (fs.constants.O_NONBLOCK ?? 0), (file) => {
        let done = 0;
        for (let count = 1; count > 0 && done < buffer.length; done += count) count = fs.readSync(file, buffer.subarray(done));
        return done;
    }),
    resolve: (path) => fs.realpathSync.native(path),
};

/** @param {string} path @param {boolean} isNew @param {Uint8Array} bytes */
function write(path, isNew, bytes) {
    withFile(path, isNew ? "wx" : "w", (file) => {
        fs.writeFileSync(file, bytes);
        const now = Date.now() / 1e3;
        if (isNew) fs.futimesSync(file, now, now);
    });
}

/** @param {import("../instance.js").Instance} instance @returns {import("../instance.js").Imports} */
export function fileImports(instance) {
    const text = instance.string.bind(instance), attempt = instance.attempt.bind(instance);
    return {
        ...readingImports(instance, () => disk),
        link_status: (path, status) => answerStatus(instance, status, () => fieldsOf(fs.lstatSync(text(path), { bigint: true }))),
        standard_output_status: (status) => answerStatus(instance, status, () => fieldsOf(fs.fstatSync(1, { bigint: true }))),
        file_write: (path, isNew, bytes, size) => attempt(() => write(text(path), Boolean(isNew), instance.bytes(bytes, size))),
        file_rename: (from, to) => attempt(() => fs.renameSync(text(from), text(to))),
        file_remove: (path) => attempt(() => fs.unlinkSync(text(path))),
        link_make: (target, path) => attempt(() => fs.symlinkSync(text(target), text(path))),
        folder_make: (path) => attempt(() => fs.mkdirSync(text(path))),
        folder_remove: (path) => attempt(() => fs.rmdirSync(text(path))),
        folder_read: (arena, path, entries) => attempt(() => {
            for (const entry of fs.readdirSync(text(path), { withFileTypes: true }))
                instance.c.add_folder_entry(arena, entries, instance.copy(`${entry.name}\0`, arena), Number(entry.isFile()));
        }),
    };
}
