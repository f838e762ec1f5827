// The part of compiler/system/files.h that a compile needs, on any source of files.

/** As in files.h. */
export const FILE_KIND = { regular: 0n, folder: 1n, link: 2n, other: 3n };

/**
 * Its functions throw errors with a `code`, as Node's do.
 * @typedef {object} Reader
 * @property {boolean} hasDrives
 * @property {(path: string) => bigint[]} status The fields of a FileStatus.
 * @property {(path: string, buffer: Uint8Array) => number} read Gives the count of bytes.
 * @property {(path: string) => string} resolve
 */

/** @param {import("./instance.js").Instance} instance @param {number} pointer @param {() => bigint[]} ask */
export function answerStatus(instance, pointer, ask) {
    return instance.attempt(() => ask().forEach((field, i) => instance.view().setBigUint64(pointer + 8 * i, field, true)));
}

/**
 * @param {import("./instance.js").Instance} instance
 * @param {() => Reader} reader
 * @returns {import("./instance.js").Imports}
 */
export function readingImports(instance, reader) {
    return {
        system_has_drives: () => reader().hasDrives,
        file_status: (path, status) => answerStatus(instance, status, () => reader().status(instance.string(path))),
        file_read_start: (path, buffer, size) => instance.attempt(() => {
            const room = instance.bytes(buffer, instance.view().getUint32(size, true));
            instance.view().setUint32(size, reader().read(instance.string(path), room), true);
        }),
        file_resolve(arena, path) {
            let real = "";
            const error = instance.attempt(() => (real = reader().resolve(instance.string(path))));
            return error ? 0 : instance.copy(`${real}\0`, arena);
        },
    };
}

/** One spelling for "a/../b", "./b" and "b". @param {string} path */
function normalise(path) {
    /** @type {string[]} */
    const parts = [];
    for (const part of path.normalize().split(/[/\\]/)) {
        if (part === ".." && parts.length > 0 && parts.at(-1) !== "..") parts.pop();
        else if (part !== "" && part !== ".") parts.push(part);
    }
    return `/${parts.join("/")}`;
}

/** @param {NonNullable<import("./index.d.ts").CompileOptions["files"]>} files @returns {Reader} */
export function memoryReader(files) {
    const byPath = new Map(Object.entries(files).map(([path, data]) => [normalise(path), data]));

    /** @param {string} path */
    function bytesOf(path) {
        const data = byPath.get(normalise(path));
        if (data === undefined) throw Object.assign(new Error(`no file ${path}`), { code: "ENOENT" });
        if (typeof data === "string") return new TextEncoder().encode(data);
        return data instanceof Uint8Array ? data : new Uint8Array(data);
    }

    return {
        hasDrives: false,
        status: (path) => [FILE_KIND.regular, 0n, 0n, BigInt(bytesOf(path).length), 0n, 0n],
        read(path, buffer) {
            buffer.set(bytesOf(path));
            return buffer.length;
        },
        resolve: normalise,
    };
}
